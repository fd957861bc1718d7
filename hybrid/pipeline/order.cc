#include "hybrid/pipeline/order.h"

#include <algorithm>

#include "hybrid/pipeline/casing.h"
#include "hybrid/pipeline/readings.h"
#include "hybrid/pipeline/withholding.h"
#include "text/align.h"

namespace wordkin {
namespace {

bool IsFixed(const Order& order) { return order.verdict && !order.verdict->parents.empty(); }

// A word that is its own parent keeps its spelling, even where that is not the standard one.
void RestoreTyped(const Order& order, Answer& answer) {
  if (order.typed.empty()) return;
  answer.word = order.typed;
  if (answer.word_class == WordClass::kUnmotivated && order.is_variant)
    answer.parents[0].word = order.typed;
}

// Does to the pipeline's traces what was done to its answers.
void Reconcile(const Order& order, std::vector<CandidateTrace>& traces) {
  std::erase_if(traces, [&](const CandidateTrace& each) {
    return order.Forbids() && std::ranges::count(order.verdict->forbidden,
                                                 AnswerText(Task::kRetrieve, each.answer)) > 0;
  });
  for (CandidateTrace& each : traces) RestoreTyped(order, each.answer);
  if (traces.empty())
    traces.emplace_back(CandidateTrace::Given((**order.job.answers)[0])).probability = 1;
}

}  // namespace

void Order::Finish(const AnswerTable& table, std::string_view text, int top) const {
  Answers& answers = *job.answers;
  if (IsSettled(top)) {
    answers = ReadCore(table, core, job.word, meant, job.certainty, /*all=*/false).answers;
  } else if (!answers.ok()) {
    return;
  } else if (!core.empty()) {
    const CoreAnswers first = ReadCore(table, core, job.word, meant, job.certainty, /*all=*/true);
    PutFirst(first, *answers);
    if (job.traces != nullptr) PutFirst(first, *job.traces);
  }
  if (Forbids()) WithholdForbidden(text, verdict->forbidden, top, *answers);
  if (std::ssize(*answers) > top) answers->resize(top);
  for (Answer& answer : *answers) RestoreTyped(*this, answer);
  if (job.traces != nullptr) Reconcile(*this, *job.traces);
}

std::optional<Known::Verdict> OrderReader::FindVerdict(const Word& word) const {
  if (known_ == nullptr) return std::nullopt;
  if (auto verdict = known_->Find(word.letters)) return verdict;
  return known_->Find(DictionarySpelling(pack_.grammar, pack_.lexicon, word));
}

CoreRows OrderReader::FindInCore(const Order& order) const {
  if (!UsesCore() || IsFixed(order)) return {};
  return pack_.core.Find(ToUtf8(order.job.word.letters));
}

void OrderReader::LookUp(Order& order) const {
  order.verdict = FindVerdict(order.job.word);
  order.core = FindInCore(order);
  // With another tag it may be a form of another word, as is the verb in "they are building".
  const bool other_tag = order.meant.pos != 0 && !HasPos(order.core, order.meant.pos);
  if (other_tag && !options_.lemmas) order.core = {};
}

std::optional<Word> OrderReader::TaggedLemma(const Order& order) const {
  if (order.meant.pos == 0 || options_.lemmas || FindInCore(order).empty()) return std::nullopt;
  const Readings readings(pack_.grammar, pack_.lexicon, order.job.word);
  for (const Readings::Reading& reading : readings.all().subspan(1)) {
    if (HasPos(pack_.core.Find(ToUtf8(reading.letters)), order.meant.pos))
      return Respell(order.job.word, reading.letters);
  }
  return std::nullopt;
}

void OrderReader::TakeLemma(Order& order) const {
  Word& word = order.job.word;
  const Ranker* lemmatizer = options_.lemmas || !pack_.lemmatizer ? nullptr : &*pack_.lemmatizer;
  Lemma lemma{.word = TaggedLemma(order), .inflected = true};
  if (!lemma.word) lemma = wordkin::Lemmatize(pack_.grammar, pack_.lexicon, lemmatizer, word);
  order.job.certainty = lemma.probability;
  if (!lemma.word) return;
  if (lemma.word->folded != word.folded) {
    order.typed = ToUtf8(word.letters);
    order.is_variant = !lemma.inflected;
    order.verdict = FindVerdict(*lemma.word);
  }
  word = *std::move(lemma.word);
}

void OrderReader::Lemmatize(Order& order) const {
  if (!order.core.empty() || options_.system == System::kNeural) return;
  if (!order.verdict) TakeLemma(order);
  order.core = FindInCore(order);
  if (!order.core.empty() || !UsesCore() || IsFixed(order)) return;
  Word& word = order.job.word;
  const CoreRows rows = FindInOtherCase(pack_.core, pack_.grammar, pack_.lexicon, word);
  if (rows.empty()) return;
  if (order.typed.empty()) order.typed = ToUtf8(word.letters);
  word.letters = *DecodeUtf8(pack_.core.WordOf(rows[0]));
  word.casing = CasingOf(word.letters);
  if (!order.verdict) order.verdict = FindVerdict(word);
  if (!IsFixed(order)) order.core = rows;
}

}  // namespace wordkin
