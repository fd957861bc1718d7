// A user's own words and analyses, which overrule a pack. docs/usage.md describes the file.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "fst/lexicon.h"

namespace wordkin {

class Known {
 public:
  struct Verdict {
    std::vector<Letters> parents;        // Empty unless the analysis is fixed.
    int line = 0;                        // Of that analysis.
    std::vector<std::string> forbidden;  // Parents with spaces between them.
  };

  // `lexicon` is the pack's.
  static absl::StatusOr<std::unique_ptr<Known>> Read(const std::filesystem::path& path,
                                                     const Lexicon& lexicon);

  // For Lexicon::Extend.
  const Lexicon& words() const { return words_; }
  // For the word in just this spelling; null if no line starts with it.
  const Verdict* Find(const Letters& letters) const;

 private:
  class Reader;

  absl::flat_hash_map<Letters, Verdict> verdicts_;
  std::string bytes_;
  Lexicon words_;
};

}  // namespace wordkin
