#include "hybrid/pipeline/look_up.h"

#include "hybrid/pipeline/casing.h"

namespace wordkin {

std::optional<Known::Verdict> FindVerdict(const Request& request, const Word& word) {
  if (request.known == nullptr) return std::nullopt;
  if (auto verdict = request.known->Find(word.letters)) return verdict;
  return request.known->Find(DictionarySpelling(request.pack.grammar, request.pack.lexicon, word));
}

CoreRows FindInCore(const Request& request, const WordState& state) {
  if (!request.UsesCore() || state.IsFixed()) return {};
  return request.pack.core.Find(ToUtf8(state.word.letters));
}

void LookUp(const Request& request, WordState& state) {
  state.verdict = FindVerdict(request, state.word);
  state.core = FindInCore(request, state);
  // With another tag it may be a form of another word, as is the verb in "they are building".
  const bool other_tag = state.meant.pos != 0 && !HasPos(state.core, state.meant.pos);
  if (other_tag && !request.options.lemmas) state.core = {};
}

}  // namespace wordkin
