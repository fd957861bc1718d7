#include "hybrid/pipeline/readings.h"

#include <algorithm>
#include <cmath>

#include "hybrid/answer.h"
#include "hybrid/pipeline/casing.h"
#include "text/align.h"

namespace wordkin {
namespace {

// A guess that leads to no known word needs most words with that ending behind it.
constexpr int kMinBlindPercent = 30;
constexpr size_t kShortestHead = 4;

// By source. A form that is taken for a word mostly still gets a parent from its family, while a
// word that is taken for a form is lost. So a lemma must be this much likelier, as a logarithm.
constexpr float kCaution[] = {0, 1, 2.5F, 1.5F};

Readings::Reading Reduce(const Lexicon& lexicon, const Word& word, const Reduction& reduction) {
  const Entry* entry = lexicon.Find(reduction.Apply(word.folded));
  return {reduction.Apply(word.letters), entry,
          FormWithInitial(lexicon, entry, word.casing != Casing::kLower),
          Readings::Source::kEnding};
}

}  // namespace

Readings::Readings(const Grammar& grammar, const Lexicon& lexicon, Word word, const Entry* entry) {
  RestoreCase(grammar, lexicon, entry, word);
  const bool upper = word.casing != Casing::kLower;
  const Form* form = FormWithInitial(lexicon, entry, upper);
  if (form == nullptr) form = FormWithInitial(lexicon, entry, !upper);
  const auto linked = [&](const Form* target, Source source) {
    Letters letters = lexicon.Spelling(*target, entry);
    const Entry* its_entry = lexicon.Find(Fold(letters));
    return Reading{std::move(letters), its_entry, target, source};
  };
  if (const Form* standard = lexicon.Standard(form)) {
    variant_ = true;
    all_.push_back(linked(standard, Source::kTyped));
  } else {
    // An inflected form has its own letter case, as at the start of a sentence.
    all_.push_back(
        {lexicon.Lemma(form) != nullptr ? form->Spell(word.folded) : word.letters, entry, form});
  }
  if (const Form* lemma = lexicon.Lemma(all_[0].form)) {
    all_.push_back(linked(lemma, Source::kLink));
  } else if (!IsListed(form)) {
    AddGuesses(lexicon, word);
    AddByHead(lexicon, word);
  }
}

void Readings::AddGuesses(const Lexicon& lexicon, const Word& word) {
  for (const auto& [reduction, percent] : lexicon.lemma_guesser().Guesses(word.folded)) {
    if (reduction.empty()) {
      all_[0].percent = percent;
      continue;
    }
    Reading reading = Reduce(lexicon, word, reduction);
    reading.percent = percent;
    if (reading.entry != nullptr || percent >= kMinBlindPercent) all_.push_back(std::move(reading));
  }
}

// A compound inflects as its head does.
void Readings::AddByHead(const Lexicon& lexicon, const Word& word) {
  const size_t most = word.folded.size() - std::min<size_t>(word.folded.size(), 2);
  const LettersView head = Last(word.folded, lexicon.LongestEnd(Last(word.folded, most)));
  const Entry* entry = head.size() < kShortestHead ? nullptr : lexicon.Find(head);
  const Form* form = FormWithInitial(lexicon, entry, word.casing != Casing::kLower);
  const Form* lemma = lexicon.Lemma(form);
  if (lemma == nullptr) return;
  const Letters folded = Fold(lexicon.Spelling(*lemma, entry));
  const Reduction reduction = Reduction::Between(head, folded);
  if (reduction.empty() || reduction.strip == head.size()) return;
  Reading reading = Reduce(lexicon, word, reduction);
  auto twin = std::ranges::find(all_, reading.letters, &Reading::letters);
  if (twin == all_.end()) twin = all_.insert(twin, std::move(reading));
  twin->source = Source::kHead;
  twin->head = IsListed(form) ? 0 : static_cast<int>(head.size());
}

FeatureSpan Readings::SharedFeatures(FeatureWriter& add) const {
  const Reading& typed = all_[0];
  const Evidence evidence(typed.entry, typed.form);
  add("word", evidence.status, IsUpper(typed.letters[0]));
  add("word pos", evidence.form.pos);
  add("word frequency", CoarseBin(evidence.entry.frequency));
  add("word length", Length(typed.letters, 12) / 2);
  add("has forms", evidence.form.inflected_frequency > 0);
  add("lemma ending", typed.percent / 10, evidence.Standing());
  for (size_t count = 1; count <= 4; ++count) add("end", Last(typed.letters, count));
  return add.Take();
}

FeatureSpan Readings::ReadingFeatures(const Reading& reading, FeatureWriter& add) const {
  const Reading& typed = all_[0];
  const Evidence word(typed.entry, typed.form);
  add("source", reading.source, word.Standing());
  if (reading.source == Source::kTyped) return add.Take();
  const Evidence lemma(reading.entry, reading.form);
  const auto [strip, ending] = Reduction::Between(typed.letters, reading.letters);
  const std::uint64_t edit = Hash(Last(typed.letters, strip), ending);
  add("edit", edit);
  add("edit, standing", edit, word.Standing(), lemma.Standing());
  add("edit, end", edit, Last(typed.letters, strip + 1));
  add("edit, pos", edit, lemma.form.pos);
  add("lemma", reading.source, lemma.status);
  if (reading.source == Source::kHead) add("head", std::min(reading.head, 8), lemma.Standing());
  add("both pos", word.form.pos, lemma.form.pos);
  add("gap", CoarseBin(lemma.frequency - word.entry.frequency), lemma.status == 0);
  add("own gap", CoarseBin(lemma.entry.frequency - word.entry.frequency), lemma.status == 0);
  add("percent", reading.source, reading.percent / 10, lemma.Standing());
  add.Number(static_cast<float>(reading.percent - typed.percent) / 100.1F, "lead");
  return add.Take();
}

Lemma Lemmatize(const Grammar& grammar, const Lexicon& lexicon, const Ranker* lemmatizer,
                const Word& word, const Entry* entry) {
  const Readings readings(grammar, lexicon, word, entry);
  const std::span all = readings.all();
  size_t best = 0;
  float total = 1;
  if (lemmatizer != nullptr && all.size() > 1) {
    FeatureWriter add;
    Ranker::Sum shared;
    lemmatizer->Add(readings.SharedFeatures(add), shared, shared);
    // The ranker scores two at once as quickly as one.
    absl::InlinedVector<float, 8> scores(all.size());
    std::array<Ranker::Sum, 2> sums;
    for (size_t i = 0; i < all.size(); ++i) {
      lemmatizer->Add(readings.ReadingFeatures(all[i], add), shared, sums[i % 2]);
      if (i % 2 == 1 || i + 1 == all.size())
        lemmatizer->Score(std::span(sums).first(i % 2 + 1), &scores[i - i % 2]);
    }
    for (size_t i = 0; i < all.size(); ++i) scores[i] -= kCaution[Index(all[i].source)];
    best = std::ranges::max_element(scores) - scores.begin();
    total = 0;
    for (const float score : scores) total += std::exp(score - scores[best]);
  }
  const bool respelt = (best > 0 || readings.is_variant()) && !all[best].letters.empty();
  return {respelt ? std::optional(Respell(word, all[best].letters)) : std::nullopt, 1 / total,
          best > 0};
}

}  // namespace wordkin
