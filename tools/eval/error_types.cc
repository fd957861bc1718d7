#include "tools/eval/error_types.h"

#include <algorithm>

#include "text/edits.h"

namespace wordkin {
namespace {

constexpr int kMostAlternations = 2;
constexpr int kGenerations = 3;

bool IsAncestor(const TestSet& test_set, const Letters& ancestor, const Letters& word,
                int generations) {
  const auto parents = test_set.parents.find(word);
  return generations > 0 && parents != test_set.parents.end() &&
         std::ranges::any_of(parents->second, [&](const Letters& parent) {
           return parent == ancestor || IsAncestor(test_set, ancestor, parent, generations - 1);
         });
}

bool IsFormOf(const Lexicon& lexicon, const Letters& form, const Letters& lemma) {
  return std::ranges::any_of(lexicon.Forms(lexicon.Find(form)), [&](const Form& each) {
    const Form* linked = lexicon.Lemma(&each);
    return linked != nullptr && Fold(lexicon.Spelling(*linked)) == lemma;
  });
}

}  // namespace

ErrorType TypeOfError(const TestSet& test_set, size_t index, const Judgement& wrong) {
  const GoldItem& item = test_set.gold.items[index];
  const Lexicon& lexicon = *test_set.lexicons[index];
  if (wrong.text.empty()) return ErrorType::kUnanswered;
  const std::string& answer = item.answers[wrong.closest];
  const std::vector<Letters> right = item.FoldedWords(answer);
  const std::vector<Letters> found = item.FoldedWords(wrong.text);
  const Letters input = Fold(*DecodeUtf8(item.input));
  std::vector<Letters> extra = found;
  std::erase_if(extra, [&](const Letters& word) { return std::ranges::count(right, word) > 0; });
  // Whether each word that is wrong stands in this relation to one that is right.
  const auto all_extra = [&](const auto& related) {
    return !extra.empty() && std::ranges::all_of(extra, [&](const Letters& word) {
      return std::ranges::any_of(right, [&](const Letters& other) { return related(word, other); });
    });
  };
  if (found == right) return ErrorType::kLetterCase;
  if (found == std::vector{input}) return ErrorType::kLeftWhole;
  if (all_extra([&](const Letters& a, const Letters& b) {
        return IsFormOf(lexicon, a, b) || IsFormOf(lexicon, b, a);
      })) {
    return ErrorType::kInflectionalConfusion;
  }
  if (item.IsOnlyUnmotivated()) {
    return ErrorType::kFalseMorphemehood;
  }
  if (item.slot.empty() && !item.IsUnmotivated(answer) &&
      all_extra([&](const Letters& a, const Letters& b) {
        return IsAncestor(test_set, a, b, kGenerations);
      })) {
    return ErrorType::kOverretrieval;
  }
  if (found.size() > 1 && right.size() > 1 && found.back() != right.back() &&
      input.ends_with(found.back())) {
    return ErrorType::kMissplitting;
  }
  std::erase_if(extra, [&](const Letters& word) { return lexicon.Find(word) != nullptr; });
  if (extra.empty() || lexicon.empty()) return ErrorType::kUndecided;
  return all_extra([](const Letters& a, const Letters& b) {
    return EditDistance(a, b) <= kMostAlternations;
  })
             ? ErrorType::kMorphophonemicAmbiguity
             : ErrorType::kHallucination;
}

}  // namespace wordkin
