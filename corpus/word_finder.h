// Finds the words of running text.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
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

  // Sets the words, or fails if the line is not UTF-8. A contraction such as isn't gives no word.
  // Without `shortcuts`, ICU sees the whole line, which is slow and serves as the oracle.
  absl::Status Find(std::string_view line, std::vector<TextWord>& words, bool shortcuts = true);

 private:
  struct Breaks;

  // Appends the words of a stretch of the line that has a space or nothing on either side.
  absl::Status AskIcu(std::string_view stretch, std::vector<TextWord>& all);
  bool Continues(std::string_view word, std::string_view mark, std::string_view rest) const;
  void Add(std::string_view piece, std::vector<TextWord>& words) const;

  const Polyglot& polyglot_;
  std::unique_ptr<Breaks> breaks_;
};

}  // namespace wordkin
