// Words with all their ancestors, down to the roots. Trees, families and networks are views of it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "hybrid/core/answer_table.h"
#include "hybrid/engine.h"

namespace wordkin {

// The most words in one word's tree, where an ancestor counts each time that it occurs.
inline constexpr size_t kMaxTreeSize = 4096;

// Beyond a core, a link needs this confidence, unless Options::min_confidence names another. The
// links that have it are right over 19 times in 20; docs/core.md gives the figures.
inline constexpr float kSureLink = 0.85F;

// A dictionary form, and which of the core's words of that spelling it is.
struct LexemeName {
  auto operator<=>(const LexemeName&) const = default;
  template <class State>
  friend State AbslHashValue(State state, const LexemeName& name) {
    return State::combine(std::move(state), name.word, name.homograph, name.pos);
  }

  std::string word;
  int homograph = 0;
  // Only for a further part of speech of the homograph (walk, the noun), which is nobody's parent.
  PosSet pos = 0;
};

// One for each entry.
std::vector<LexemeName> NamesInCore(const AnswerTable& core);

struct Lexeme {
  std::string word;
  Answer answer;
  std::vector<size_t> parents;  // Indices; none for a root, whose answer is "unmotivated".
};

// Has no cycles: where the best answers form one (essen, Essen), the least sure link gives way.
// A word's ancestors do not depend on the other words.
class Genealogy {
 public:
  // Takes dictionary forms, as from Engine::Lemmatize or the parents of an answer.
  Genealogy(const Engine& engine, std::span<const std::string> lemmas, const Options& options);
  Genealogy(const Engine& engine, std::span<const LexemeName> names, Options options);

  // The lemmas come first, in order and without repeats.
  const std::vector<Lexeme>& lexemes() const { return lexemes_; }
  // The word is one of the lemmas, or an ancestor.
  size_t IndexOf(std::string_view word) const { return indices_.at({std::string(word)}); }
  std::optional<size_t> Find(const LexemeName& name) const;

  struct Node {
    size_t lexeme = 0;
    int depth = 0;
  };

  // The lexeme and its ancestors, each before its parents and those from left to right. Fails past
  // kMaxTreeSize.
  absl::StatusOr<std::vector<Node>> Tree(size_t lexeme) const;

  enum class Reach : std::uint8_t { kRoots, kAll };

  // The roots that an answer's parents lead to, or the parents with all their ancestors. Each
  // parent is one of the lexemes.
  absl::StatusOr<std::vector<std::string>> Expand(const Answer& answer, Reach reach) const;

  // The root that its rightmost parents lead to, which gives a family its name.
  size_t MainRoot(size_t lexeme) const;

 private:
  void Link(const std::vector<std::vector<size_t>>& wanted);

  std::vector<Lexeme> lexemes_;
  absl::flat_hash_map<LexemeName, size_t> indices_;
};

}  // namespace wordkin
