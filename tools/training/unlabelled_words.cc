#include "tools/training/unlabelled_words.h"

#include <algorithm>
#include <random>

#include "absl/container/flat_hash_map.h"
#include "text/align.h"

namespace wordkin {
namespace {

// How many last letters a word shares with one that it takes the place of.
constexpr size_t kRhyme = 3;

struct Listed {
  Letters letters;
  PosSet pos = 0;
  int frequency = 0;
};

class Drawer {
 public:
  Drawer(const Lexicon& lexicon, std::uint64_t seed) : random_(seed) {
    lexicon.ForEach([&](LettersView folded, const Entry& entry) {
      for (const Form& form : lexicon.Forms(&entry)) {
        all_.push_back({form.Spell(folded), form.pos, entry.frequency});
        if (form.lists != 0) lemmas_.push_back(all_.back());
      }
    });
    if (lemmas_.empty()) lemmas_ = all_;
    std::ranges::stable_sort(lemmas_, std::greater(), &Listed::frequency);
    for (const Listed& lemma : lemmas_) rhymes_[RhymeOf(lemma.letters)].push_back(&lemma);
  }

  size_t Below(size_t bound) { return random_() % bound; }
  const Listed& Any() { return all_[Below(all_.size())]; }
  const Listed& Lemma() { return lemmas_[Below(lemmas_.size())]; }
  const Listed& CommonLemma() { return lemmas_[Skewed(lemmas_.size())]; }

  // A common lemma that ends like the word, or else the word.
  Letters Rhyme(const Letters& word) {
    const auto found = rhymes_.find(RhymeOf(word));
    return found == rhymes_.end() ? word : found->second[Skewed(found->second.size())]->letters;
  }

  // The word, as if it were made from a rhyme of one of its parents.
  Letters Analogy(const Example& example) {
    const std::vector<Letters>& parents = example.answers[0];
    const Letters& parent = parents[Below(parents.size())];
    const Letters rhyme = Fold(Rhyme(parent));
    const Runs runs = Align(example.input.folded, Fold(parent));
    if (runs.empty() || runs[0].target_begin > 0 || rhyme.size() + runs[0].size <= parent.size())
      return example.input.letters;
    Letters word = example.input.folded;
    word.replace(runs[0].source_begin, runs[0].size, rhyme, 0,
                 rhyme.size() + runs[0].size - parent.size());
    if (example.input.casing != Casing::kLower) word[0] = ToUpper(word[0]);
    return word;
  }

  // The word with the first letters of another, so that its parents are unknown too.
  Letters Splice(const Letters& word) {
    const Letters other = Fold(Lemma().letters);
    Letters spliced =
        other.substr(0, 1 + Below(4)) + word.substr(std::min(word.size(), 1 + Below(4)));
    if (IsUpper(word[0])) spliced[0] = ToUpper(spliced[0]);
    return spliced;
  }

  Letters Garble() {
    const Letters& first = Any().letters;
    const Letters& last = Any().letters;
    return first.substr(0, Below(first.size())) + Fold(last).substr(Below(last.size()));
  }

  std::mt19937_64& random() { return random_; }

 private:
  static Letters RhymeOf(LettersView word) {
    return Letters(IsUpper(word[0]) ? U"^" : U"") += Last(word, kRhyme);
  }
  size_t Skewed(size_t bound) { return Below(1 + Below(1 + Below(bound))); }

  std::mt19937_64 random_;
  std::vector<Listed> all_;
  std::vector<Listed> lemmas_;  // The commonest first.
  absl::flat_hash_map<Letters, std::vector<const Listed*>> rhymes_;
};

using enum UnlabelledWord::Source;

UnlabelledWord DrawForRetrieval(Drawer& drawer, const Example& model) {
  const size_t percent = drawer.Below(100);
  if (percent < 17) return {ToUtf8(drawer.Any().letters), -1, kEntry};
  if (percent < 38) return {ToUtf8(drawer.Lemma().letters), -1, kLemma};
  if (percent < 57) return {ToUtf8(drawer.CommonLemma().letters), -1, kCommon};
  if (percent < 87) return {ToUtf8(drawer.Analogy(model)), -1, kAnalogy};
  if (percent < 95) return {ToUtf8(drawer.Garble()), -1, kGarbled};
  return {ToUtf8(drawer.Splice(model.input.letters)), -1, kSpliced};
}

// Mostly of a part of speech that the slot's rules take.
UnlabelledWord DrawForDerivation(Drawer& drawer, const Example& model,
                                 std::span<const Grammar::RuleInfo* const> rules) {
  constexpr int kTries = 8;
  const size_t percent = drawer.Below(100);
  if (percent < 55) return {ToUtf8(drawer.Rhyme(model.input.letters)), model.slot, kAnalogy};
  if (percent < 60) return {ToUtf8(drawer.Splice(model.input.letters)), model.slot, kSpliced};
  const Grammar::RuleInfo& rule = *rules[drawer.Below(rules.size())];
  const bool common = percent < 78;
  const Listed* base = &drawer.Any();
  for (int i = 0; i < kTries && percent < 98 && (base->pos & rule.from[0]) == 0; ++i)
    base = common ? &drawer.CommonLemma() : &drawer.Lemma();
  return {ToUtf8(base->letters), rule.slot, common ? kCommon : kEntry};
}

}  // namespace

std::vector<UnlabelledWord> DrawWords(const Pack& pack, std::span<const Example> examples,
                                      Task task, size_t count, std::uint64_t seed) {
  std::vector<UnlabelledWord> words;
  std::vector<const Example*> models;
  for (const Example& example : examples) {
    if ((example.slot < 0) != (task == Task::kRetrieve)) continue;
    models.push_back(&example);
    words.push_back({ToUtf8(example.input.letters), example.slot});
  }
  std::vector<const Grammar::RuleInfo*> rules;
  for (const Grammar::RuleInfo& rule : pack.grammar.rules()) {
    if (rule.slot >= 0 && rule.origin != Origin::kInduced) rules.push_back(&rule);
  }
  if (models.empty() || pack.lexicon.empty() || (task == Task::kDerive && rules.empty())) return {};
  Drawer drawer(pack.lexicon, seed);
  for (size_t i = 0; i < count + count / 2; ++i) {
    const Example& model = *models[drawer.Below(models.size())];
    words.push_back(task == Task::kDerive ? DrawForDerivation(drawer, model, rules)
                                          : DrawForRetrieval(drawer, model));
  }
  std::ranges::sort(words);
  const auto cell = [](const UnlabelledWord& each) { return std::tie(each.word, each.slot); };
  words.erase(std::ranges::unique(words, {}, cell).begin(), words.end());
  std::ranges::shuffle(words, drawer.random());
  words.resize(std::min(count, words.size()));
  return words;
}

}  // namespace wordkin
