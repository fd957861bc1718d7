#include "tools/training/dataset.h"

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "neural/output.h"
#include "text/file.h"
#include "text/notes.h"
#include "tools/gold/gold_families.h"

namespace wordkin {
namespace {

constexpr int kMinLetterCount = 5;
// Many a root has a parent that the data lacks.
constexpr float kRootWeight = 0.3F;

bool IsUnmotivated(const Example& example, const std::vector<Letters>& answer) {
  return example.slot < 0 && answer.size() == 1 && answer[0] == example.input.letters;
}

absl::StatusOr<Example> ToExample(const GoldItem& item, const Manifest::DataFile& file,
                                  const Grammar& grammar) {
  const bool simple = item.answers == std::vector{item.input} && item.slot.empty();
  Example example{.weight = simple ? file.unmotivated_weight : file.weight,
                  .combiner_only = file.combiner_only};
  ABSL_ASSIGN_OR_RETURN(example.input, Word::Parse(item.input));
  if (!item.slot.empty()) {
    ABSL_ASSIGN_OR_RETURN(example.slot, grammar.FindSlot(item.slot));
  }
  for (const std::string& answer : item.answers) example.answers.push_back(item.Words(answer));
  return example;
}

absl::Status BorrowForEmptySlots(const Grammar& written, std::vector<Example>& examples) {
  std::set<int> filled;
  for (const Example& example : examples) filled.insert(example.slot);
  std::map<std::pair<Letters, int>, std::set<Letters>> cells;
  Lattice lattice;
  for (const Formation& formation : ToFormations(examples, -1)) {
    if (formation.slot >= 0) continue;
    ABSL_ASSIGN_OR_RETURN(const std::vector<int> rules, FindRules(written, formation, lattice));
    for (const int rule : rules) {
      const int slot = written.rules()[rule].slot;
      if (!filled.contains(slot)) cells[{formation.parents[0], slot}].insert(formation.word);
    }
  }
  for (const auto& [cell, words] : cells) {
    Example& example = examples.emplace_back(Example{.slot = cell.second});
    ABSL_ASSIGN_OR_RETURN(example.input, Word::Parse(ToUtf8(cell.first)));
    for (const Letters& word : words) example.answers.push_back({word});
  }
  return absl::OkStatus();
}

// UniMorph and MorphyNet list derivations only. From those alone a pack would learn to split every
// word, so a parent that has none of its own counts as unmotivated.
absl::Status AddRoots(std::vector<Example>& examples) {
  std::set<Letters> derived;
  std::set<Letters> roots;
  for (const Example& example : examples) {
    if (example.slot >= 0) continue;
    derived.insert(example.input.letters);
    for (const std::vector<Letters>& answer : example.answers) {
      if (IsUnmotivated(example, answer)) return absl::OkStatus();
      roots.insert(answer.back());
    }
  }
  for (const Letters& root : roots) {
    if (derived.contains(root)) continue;
    Example& example = examples.emplace_back(Example{.answers = {{root}}, .weight = kRootWeight});
    ABSL_ASSIGN_OR_RETURN(example.input, Word::Parse(ToUtf8(root)));
  }
  return absl::OkStatus();
}

void AssignFolds(int folds, std::vector<Example>& examples) {
  GoldFamilies gold_families;
  for (const Example& example : examples) {
    if (example.combiner_only) continue;
    for (const std::vector<Letters>& answer : example.answers) {
      gold_families.Link(example.input.folded, Fold(answer.back()));
    }
  }
  for (Example& example : examples) {
    const Letters word =
        example.combiner_only ? Fold(example.answers[0].back()) : example.input.folded;
    example.family = gold_families.Family(word);
    example.fold = static_cast<int>((example.family >> 32) % folds);
  }
}

}  // namespace

absl::Status AddExamples(const Gold& gold, const Manifest::DataFile& file, const Grammar& grammar,
                         std::vector<Example>& examples) {
  gold.TellOfWrongRows();
  for (const GoldItem& item : gold.items) {
    ABSL_ASSIGN_OR_RETURN(examples.emplace_back(),
                          At(gold.PlaceOf(item), ToExample(item, file, grammar)));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Example>> ReadExamples(const Manifest& manifest,
                                                  const std::filesystem::path& data,
                                                  const Grammar& written, bool borrow) {
  std::vector<Example> examples;
  for (const Manifest::DataFile& file : manifest.train) {
    ABSL_ASSIGN_OR_RETURN(const Gold gold, Gold::Read(data / file.path, /*may_be_empty=*/true));
    ABSL_RETURN_IF_ERROR(AddExamples(gold, file, written, examples));
  }
  ABSL_RETURN_IF_ERROR(AddRoots(examples));
  if (std::ssize(examples) > manifest.examples) {
    Tell(Note::kCaution,
         absl::StrCat("training takes ", manifest.examples, " of the ", examples.size(),
                      " examples, as `examples` in pack.toml says"));
    std::ranges::shuffle(examples, std::mt19937());
    examples.resize(manifest.examples);
  }
  ABSL_RETURN_IF_ERROR(borrow ? BorrowForEmptySlots(written, examples) : absl::OkStatus());
  AssignFolds(manifest.folds, examples);
  return examples;
}

std::vector<Formation> ToFormations(std::span<const Example> examples, int held_out) {
  std::vector<Formation> formations;
  for (const Example& example : examples) {
    if (example.fold == held_out || example.combiner_only) continue;
    for (const std::vector<Letters>& answer : example.answers) {
      if (example.slot >= 0) {
        formations.push_back({{example.input.letters}, answer[0], example.slot});
      } else if (!IsUnmotivated(example, answer)) {
        formations.push_back({answer, example.input.letters});
      }
    }
  }
  return formations;
}

std::vector<NetworkExample> ToNetworkExamples(std::span<const Example> examples, int held_out) {
  std::vector<NetworkExample> lessons;
  for (const Example& example : examples) {
    if (example.fold == held_out || example.combiner_only) continue;
    for (const std::vector<Letters>& answer : example.answers) {
      WordClass word_class = ClassByParents(answer.size());
      if (IsUnmotivated(example, answer)) word_class = WordClass::kUnmotivated;
      // The network's slots are the grammar's, in order, after retrieval.
      lessons.push_back({example.input.folded, example.input.casing, example.slot + 1,
                         ToOutput(example.input, answer),
                         example.slot < 0 ? static_cast<int>(word_class) : -1});
    }
  }
  return lessons;
}

Letters CommonLetters(std::span<const Example> examples) {
  std::map<char32_t, int> counts;
  for (const NetworkExample& lesson : ToNetworkExamples(examples, -1)) {
    for (const char32_t letter : lesson.folded + lesson.output) ++counts[letter];
  }
  Letters letters;
  for (const auto& [letter, count] : counts) {
    if (count >= kMinLetterCount && !IsMark(letter)) letters += letter;
  }
  return letters;
}

}  // namespace wordkin
