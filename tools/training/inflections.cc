#include "tools/training/inflections.h"

#include <algorithm>
#include <map>
#include <optional>
#include <random>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status_macros.h"
#include "hybrid/pipeline/readings.h"
#include "text/align.h"
#include "text/hash.h"

namespace wordkin {
namespace {

// Against 1 for a gold word. Where word and form look alike, the word should win, since a form that
// is taken for a word mostly still gets a parent from its family.
constexpr float kAttestedWeight = 0.3F;
constexpr float kInventedWeight = 0.08F;
constexpr int kCommon = 4 * kZipfSteps;
// A word also borrows an ending from one of this many forms on either side of its own.
constexpr std::ptrdiff_t kNeighbours = 40;

Letters Backward(LettersView letters) { return {letters.rbegin(), letters.rend()}; }

class Inflector {
 public:
  explicit Inflector(const Lexicon& lexicon) : lexicon_(lexicon) {
    lexicon.ForEach([&](LettersView folded, const Entry& entry) {
      for (const Form& form : lexicon.Forms(&entry)) {
        if (const Form* lemma = lexicon.Lemma(&form)) {
          const Letters letters = lexicon.Spelling(*lemma, &entry);
          pairs_.emplace_back(Backward(Fold(letters)), folded);
          if (entry.frequency >= kCommon && form.inflected_frequency == 0) {
            common_.push_back({{letters}, form.Spell(folded)});
          }
        }
      }
    });
    std::ranges::sort(pairs_);
  }

  bool empty() const { return pairs_.empty(); }
  // The frequent forms that have no forms of their own, each with its lemma.
  const std::vector<Formation>& common() const { return common_; }

  // With their weights: the word's commonest form in the lexicon, any other, and one made like that
  // of a word which rhymes with it.
  std::map<Letters, float> Inflect(const Letters& folded) {
    std::map<Letters, float> forms;
    const auto own = std::ranges::equal_range(pairs_, Backward(folded), {}, &Pair::first);
    if (!own.empty()) {
      const auto frequency = [&](const Pair& pair) {
        return lexicon_.Find(pair.second)->frequency;
      };
      forms[std::ranges::max_element(own, {}, frequency)->second] = kAttestedWeight;
      forms[own[random_() % own.size()].second] = kAttestedWeight;
    }
    const auto begin = own.begin() - std::min(kNeighbours, own.begin() - pairs_.begin());
    const auto end = own.end() + std::min(kNeighbours, pairs_.end() - own.end());
    const auto& [backward, form] = begin[random_() % (end - begin)];
    const Letters model = Backward(backward);
    const Reduction change = Reduction::Between(model, form);
    if (change.strip < folded.size() && folded.ends_with(Last(model, change.strip + 1))) {
      Letters guess = change.Apply(folded);
      const auto is_other_word = [&](const Form& each) {
        return each.lists != 0 || lexicon_.Lemma(&each) != nullptr;
      };
      if (std::ranges::none_of(lexicon_.Forms(lexicon_.Find(guess)), is_other_word)) {
        forms[guess] = kInventedWeight;
      }
    }
    return forms;
  }

 private:
  using Pair = std::pair<Letters, Letters>;  // A lemma, backwards, and a form of it.

  const Lexicon& lexicon_;
  std::vector<Pair> pairs_;
  std::vector<Formation> common_;
  std::mt19937 random_;
};

// Nothing if the word has only one reading, or none that is right. `lemma` is folded, and empty for
// a word that is right as it is.
std::optional<RankerExample> MakeLesson(const Readings& readings, LettersView lemma) {
  RankerExample lesson;
  FeatureWriter add;
  lesson.shared = Copy(readings.SharedFeatures(add));
  std::vector<RankerExample::Choice>& choices = lesson.rankings.emplace_back();
  for (const Readings::Reading& reading : readings.all()) {
    const bool right = lemma.empty() ? choices.empty() : Fold(reading.letters) == lemma;
    choices.push_back({.candidate = static_cast<int>(choices.size()), .right = right});
    lesson.candidates.push_back(Copy(readings.ReadingFeatures(reading, add)));
  }
  if (choices.size() == 1 || std::ranges::none_of(choices, &RankerExample::Choice::right))
    return {};
  return lesson;
}

}  // namespace

absl::StatusOr<std::vector<RankerExample>> CollectReadings(const Grammar& grammar,
                                                           const Lexicon& lexicon,
                                                           std::span<const Example> examples) {
  std::vector<RankerExample> lessons;
  Inflector inflector(lexicon);
  if (inflector.empty()) return lessons;
  absl::flat_hash_set<Letters> gold;
  for (const Example& example : examples) gold.insert(example.input.folded);
  const auto add = [&](Letters letters, LettersView lemma, float weight, std::uint64_t family) {
    Word word = Respell({}, std::move(letters));
    if (!lemma.empty() && gold.contains(word.folded)) return;
    const Entry* entry = lexicon.Find(word.folded);
    if (auto lesson = MakeLesson({grammar, lexicon, std::move(word), entry}, lemma)) {
      lesson->weight = weight;
      lesson->family = family;
      lessons.push_back(*std::move(lesson));
    }
  };
  for (const Example& example : examples) {
    if (example.slot >= 0) continue;
    const Word& word = example.input;
    add(word.letters, {}, 1, example.family);
    for (const auto& [form, weight] : inflector.Inflect(word.folded)) {
      add(Recase(word, form, Initial::kAsSource), word.folded, weight, example.family);
    }
  }
  // Dictionaries list irregular forms (went), and gold words have too few of them to teach that.
  // A form that a rule makes, such as a participle, may well be a word.
  Lattice lattice;
  for (const Formation& formation : inflector.common()) {
    ABSL_ASSIGN_OR_RETURN(const std::vector<int> rules, FindRules(grammar, formation, lattice));
    const Letters lemma = Fold(formation.parents[0]);
    if (rules.empty()) add(formation.word, lemma, 1, Hash(LettersView(lemma)));
  }
  return lessons;
}

}  // namespace wordkin
