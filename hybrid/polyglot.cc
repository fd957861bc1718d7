#include "hybrid/polyglot.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "absl/container/inlined_vector.h"
#include "hybrid/pack.h"

namespace wordkin {
namespace {

// Each corpus has foreign words, so a dictionary counts for more than a small lead in frequency.
constexpr double kAttested = 1;
constexpr double kInDictionary = 2;
constexpr double kLikenessWeight = 0.2;

// On the scale of decimal logarithms.
double Evidence(const Lexicon& lexicon, const Word& word) {
  const Entry* entry = lexicon.EntryAt(lexicon.Walk(word.folded));
  if (entry == nullptr) return 0;
  const auto in_dictionary = [&](const Form& form) {
    const bool upper = (form.capitals & 1) != 0;
    return (form.lists != 0 || (form.pos & kInflected) != 0) &&
           (!upper || word.casing != Casing::kLower);
  };
  const double score = kAttested + static_cast<double>(entry->frequency) / kZipfSteps;
  return std::ranges::any_of(lexicon.Forms(entry), in_dictionary) ? score + kInDictionary : score;
}

}  // namespace

const Polyglot::Language& Polyglot::Guess(const Cell& cell) const {
  if (languages_.size() == 1) return languages_[0];
  const Word word = Word::Parse(cell.base).value_or(Word());
  // Whether it has the slot, its score, and a lead for the earlier language.
  using Standing = std::tuple<bool, double, int>;
  absl::InlinedVector<Standing, 8> standings;
  for (const Language& language : languages_) {
    standings.emplace_back(cell.slot.empty() || language.engine.CheckSlot(cell.slot).ok(),
                           Evidence(language.engine.pack().lexicon, word), -std::ssize(standings));
  }
  std::ranges::sort(standings, std::greater());
  // Likeness takes long and only lowers a score, so a language that is behind without it is out.
  std::optional<Standing> best;
  for (Standing& standing : standings) {
    if (best > standing) break;
    auto& [has_slot, score, lead] = standing;
    score += kLikenessWeight * languages_[-lead].engine.pack().lexicon.Likeness(word.folded);
    best = std::max(best.value_or(standing), standing);
  }
  return languages_[-std::get<int>(*best)];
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
