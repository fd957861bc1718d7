// A user's own words and analyses, which overrule a pack. docs/usage.md describes the file.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "hybrid/pack.h"

namespace wordkin {

class Known {
 public:
  struct Verdict {
    std::vector<Letters> parents;        // Empty unless the analysis is fixed.
    std::vector<std::string> forbidden;  // Parents with spaces between them.
  };

  static absl::StatusOr<std::unique_ptr<Known>> Read(const std::filesystem::path& path,
                                                     const Pack& pack);

  // For Lexicon::Extend.
  const Lexicon& words() const { return words_; }
  // Each word that a line starts with, in no order.
  std::vector<std::string> Listed() const;
  // For the word in just this spelling; null if no line starts with it.
  std::optional<Verdict> Find(LettersView letters) const;

 private:
  class Reader;

  // There may be millions, so its text lies in `texts_`.
  struct Fix {
    std::string_view parents;  // With line feeds between them.
    int line = 0;
  };

  std::vector<std::string> texts_;
  absl::flat_hash_map<std::string_view, Fix> fixes_;
  absl::flat_hash_map<std::string, std::vector<std::string>> forbidden_;
  std::string bytes_;
  Lexicon words_;
};

}  // namespace wordkin
