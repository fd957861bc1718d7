#include "hybrid/polyglot.h"

#include <algorithm>

#include "hybrid/pack.h"

namespace wordkin {
namespace {

// Each corpus has foreign words, so a dictionary counts for more than a small lead in frequency.
constexpr double kAttested = 1;
constexpr double kInDictionary = 2;
constexpr double kLikenessWeight = 0.2;

// On the scale of decimal logarithms.
double Plausibility(const Lexicon& lexicon, const Word& word) {
  double score = kLikenessWeight * lexicon.Likeness(word.folded);
  const Entry* entry = lexicon.EntryAt(lexicon.Walk(word.folded));
  if (entry == nullptr) return score;
  const auto in_dictionary = [&](const Form& form) {
    const bool upper = (form.capitals & 1) != 0;
    return (form.lists != 0 || (form.pos & kInflected) != 0) &&
           (!upper || word.casing != Casing::kLower);
  };
  score += kAttested + static_cast<double>(entry->frequency) / kZipfSteps;
  return std::ranges::any_of(lexicon.Forms(entry), in_dictionary) ? score + kInDictionary : score;
}

}  // namespace

const Polyglot::Language& Polyglot::Guess(const Cell& cell) const {
  if (languages_.size() == 1) return languages_[0];
  const Word word = Word::Parse(cell.base).value_or(Word());
  const Language* best = nullptr;
  std::pair<bool, double> highest;
  for (const Language& language : languages_) {
    const std::pair score(cell.slot.empty() || language.engine.CheckSlot(cell.slot).ok(),
                          Plausibility(language.engine.pack().lexicon, word));
    if (best == nullptr || score > highest) {
      best = &language;
      highest = score;
    }
  }
  return *best;
}

Polyglot::Results Polyglot::Run(Task task, std::span<const Cell> cells,
                                const Options& options) const {
  const auto run = [&](const Language& language, std::span<const Cell> own) {
    return external_ ? external_->Run(language.code, task, own, options.top)
                     : language.engine.Run(task, own, options);
  };
  Results results;
  for (const Cell& cell : cells) results.languages.push_back(&Guess(cell));
  if (languages_.size() == 1) {
    results.answers = run(languages_[0], cells);
    return results;
  }
  results.answers.resize(cells.size());
  for (const Language& language : languages_) {
    std::vector<size_t> places;
    std::vector<Cell> own;
    for (size_t i = 0; i < cells.size(); ++i) {
      if (results.languages[i] != &language) continue;
      places.push_back(i);
      own.push_back(cells[i]);
    }
    std::vector<Answers> answers = run(language, own);
    for (size_t i = 0; i < places.size(); ++i) results.answers[places[i]] = std::move(answers[i]);
  }
  return results;
}

}  // namespace wordkin
