#include "hybrid/pipeline/lemmatize.h"

#include "hybrid/pipeline/casing.h"
#include "hybrid/pipeline/look_up.h"
#include "hybrid/pipeline/readings.h"
#include "text/align.h"

namespace wordkin {
namespace {

// A lemma of the word that the core has with the part of speech that is meant.
std::optional<Word> TaggedLemma(const Request& request, const WordState& state) {
  if (state.meant.pos == 0 || request.options.lemmas || FindInCore(request, state).empty())
    return std::nullopt;
  const Readings readings(request.pack.grammar, request.pack.lexicon, state.word,
                          state.candidates.location.entry);
  for (const Readings::Reading& reading : readings.all().subspan(1)) {
    if (HasPos(request.pack.core.Find(ToUtf8(reading.letters)), state.meant.pos))
      return Respell(state.word, reading.letters);
  }
  return std::nullopt;
}

void TakeLemma(const Request& request, WordState& state) {
  Word& word = state.word;
  const Ranker* lemmatizer =
      request.options.lemmas || !request.pack.lemmatizer ? nullptr : &*request.pack.lemmatizer;
  Lemma lemma{.word = TaggedLemma(request, state), .inflected = true};
  if (!lemma.word)
    lemma = Lemmatize(request.pack.grammar, request.pack.lexicon, lemmatizer, word,
                      state.candidates.location.entry);
  state.certainty = lemma.probability;
  if (!lemma.word) return;
  if (lemma.word->folded != word.folded) {
    state.typed = ToUtf8(word.letters);
    state.is_variant = !lemma.inflected;
    state.verdict = FindVerdict(request, *lemma.word);
  }
  word = *std::move(lemma.word);
}

}  // namespace

void Lemmatize(const Request& request, WordState& state) {
  if (!state.core.empty() || request.options.system == System::kNeural) return;
  if (!state.verdict) TakeLemma(request, state);
  state.core = FindInCore(request, state);
  if (!state.core.empty() || !request.UsesCore() || state.IsFixed()) return;
  Word& word = state.word;
  const CoreRows rows =
      FindInOtherCase(request.pack.core, request.pack.grammar, request.pack.lexicon, word);
  if (rows.empty()) return;
  if (state.typed.empty()) state.typed = ToUtf8(word.letters);
  word.letters = *DecodeUtf8(request.pack.core.WordOf(rows[0]));
  word.casing = CasingOf(word.letters);
  if (!state.verdict) state.verdict = FindVerdict(request, word);
  if (!state.IsFixed()) state.core = rows;
}

}  // namespace wordkin
