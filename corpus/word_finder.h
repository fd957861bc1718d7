// Finds the words of running text.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "hybrid/polyglot.h"

namespace wordkin {

struct TextWord {
  std::string_view shown;  // In the text, without clitics.
  std::string fused;       // Without the marks inside it (Lehrer*innen); empty if it has none.
};

// One serves one thread. The packs must outlive it.
class WordFinder {
 public:
  explicit WordFinder(const Polyglot& polyglot);
  WordFinder(const WordFinder&) = delete;
  WordFinder& operator=(const WordFinder&) = delete;
  ~WordFinder();

  // The line is valid UTF-8. A contraction such as isn't gives no word.
  absl::StatusOr<std::vector<TextWord>> Find(std::string_view line);

 private:
  struct Breaks;

  bool Continues(std::string_view word, std::string_view mark, std::string_view rest) const;
  void Add(std::string_view piece, std::vector<TextWord>& words) const;

  const Polyglot& polyglot_;
  std::unique_ptr<Breaks> breaks_;
};

}  // namespace wordkin
