#include "training/dataset.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/str_split.h"
#include "eval/gold.h"
#include "text/file.h"
#include "text/hash.h"

#include "neural/output.h"

namespace wordkin {
namespace {

constexpr int kMinLetterCount = 5;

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
  for (const std::string& answer : item.answers) {
    const bool whole = example.slot >= 0 || answer == item.input;
    std::vector<Letters>& words = example.answers.emplace_back();
    for (const std::string_view word : absl::StrSplit(answer, whole ? '\n' : ' ')) {
      ABSL_ASSIGN_OR_RETURN(words.emplace_back(), DecodeUtf8(word));
    }
  }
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

// A family is the words linked through their rightmost parents.
void AssignFolds(int folds, std::vector<Example>& examples) {
  std::map<Letters, Letters> links;
  const auto root = [&](Letters word) {
    for (auto link = links.find(word); link != links.end(); link = links.find(word)) {
      if (const auto above = links.find(link->second); above != links.end()) {
        link->second = above->second;
      }
      word = link->second;
    }
    return word;
  };
  for (const Example& example : examples) {
    if (example.combiner_only) continue;
    for (const std::vector<Letters>& answer : example.answers) {
      const Letters a = root(example.input.folded);
      const Letters b = root(Fold(answer.back()));
      if (a != b) links[a] = b;
    }
  }
  for (Example& example : examples) {
    const Letters word =
        example.combiner_only ? Fold(example.answers[0].back()) : example.input.folded;
    example.family = Hash(LettersView(root(word)));
    example.fold = static_cast<int>((example.family >> 32) % folds);
  }
}

}  // namespace

absl::StatusOr<std::vector<Example>> ReadExamples(const Manifest& manifest,
                                                  const std::filesystem::path& data,
                                                  const Grammar& written) {
  std::vector<Example> examples;
  for (const Manifest::DataFile& file : manifest.train) {
    ABSL_ASSIGN_OR_RETURN(const Gold gold, Gold::Read(data / file.path));
    for (const GoldItem& item : gold.items) {
      ABSL_ASSIGN_OR_RETURN(examples.emplace_back(),
                            At(gold.PlaceOf(item), ToExample(item, file, written)));
    }
  }
  ABSL_RETURN_IF_ERROR(BorrowForEmptySlots(written, examples));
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
