// What the engine says about a word. Deriving and retrieving give the same kind of answer: one
// finds the word, the other its parents.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_join.h"

namespace wordkin {

enum class WordClass : std::uint8_t { kCompound, kDerivative, kUnmotivated };
inline constexpr std::array<std::string_view, 3> kClassNames = {"compound", "derivative",
                                                                "unmotivated"};

// Of a word that is not its own parent.
inline WordClass ClassByParents(size_t parents) {
  return parents > 1 ? WordClass::kCompound : WordClass::kDerivative;
}

enum class System : std::uint8_t { kHybrid, kFst, kNeural };
inline constexpr std::array<std::string_view, 3> kSystemNames = {"hybrid", "fst", "neural"};

inline std::optional<System> ParseSystem(std::string_view name) {
  const auto* found = std::ranges::find(kSystemNames, name);
  if (found == kSystemNames.end()) return std::nullopt;
  return static_cast<System>(found - kSystemNames.begin());
}

enum class Task : std::uint8_t { kRetrieve, kDerive };
inline constexpr std::array<std::string_view, 2> kTaskNames = {"retrieve", "derive"};

// Only derivation has a slot.
constexpr Task TaskOf(std::string_view slot) {
  return slot.empty() ? Task::kRetrieve : Task::kDerive;
}

template <class Enum>
constexpr size_t Index(Enum value) {
  return static_cast<size_t>(value);
}

struct Parent {
  bool operator==(const Parent&) const = default;

  std::string word;      // In its dictionary form.
  std::string_view pos;  // Empty where unknown.
  // What the parent contributes to the word, in code points: [begin, end).
  int begin = 0;
  int end = 0;
  std::string linker;  // What stands between this parent and the next.
  int homograph = 0;   // As in Answer.
};

struct Answer {
  bool operator==(const Answer&) const = default;

  std::string word;
  std::string_view pos;
  std::vector<Parent> parents;
  WordClass word_class = WordClass::kUnmotivated;
  // A rule of the grammar; "network", "lexicon" or "core" where only that has the answer; "known"
  // for the user's own; "abstained" for a word left whole out of doubt; or "none".
  std::string rule;
  // The estimated probability that this answer is right.
  float confidence = 0;
  // In retrieval, the dictionary form that was analysed.
  std::string lemma;
  // It was looked up in the pack's core, and not guessed.
  bool core = false;
  // Which of the core's words of this spelling it is, from 0 for the commonest.
  int homograph = 0;
};

// What was asked for: the derived word, or the parents with spaces between them.
inline std::string AnswerText(Task task, const Answer& answer) {
  if (task == Task::kDerive) return answer.word;
  return absl::StrJoin(answer.parents, " ",
                       [](std::string* out, const Parent& parent) { *out += parent.word; });
}

// Best first. Empty only for an empty word.
using Answers = absl::StatusOr<std::vector<Answer>>;

}  // namespace wordkin
