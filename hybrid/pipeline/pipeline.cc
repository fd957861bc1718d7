#include "hybrid/pipeline/pipeline.h"

#include <algorithm>

#include "fst/preloader.h"
#include "hybrid/pipeline/constrain.h"
#include "hybrid/pipeline/describe.h"
#include "hybrid/pipeline/lemmatize.h"
#include "hybrid/pipeline/look_up.h"
#include "hybrid/pipeline/normalize.h"

namespace wordkin {

Pipeline::Pipeline(const Pack& pack, const Backend* backend, bool refereed)
    : pack_(pack), combiner_(pack) {
  if (backend != nullptr) rescorer_.emplace(pack, *backend, refereed, combiner_);
}

std::span<WordState* const> Pipeline::Run(const Request& request, std::span<const Cell> cells) {
  while (states_.size() < cells.size()) states_.push_back(&memory_.emplace_back(pack_));
  const std::span states = std::span(states_).first(cells.size());
  for (size_t i = 0; i < cells.size(); ++i) Normalize(request, cells[i], *states[i]);
  open_.assign(states.begin(), states.end());
  Settle(request);
  Guess(request);
  for (WordState* state : states) {
    if (!state->status.ok() || state->word.letters.empty()) continue;
    if (!state->IsSettled(request.options.top)) Describe(request, *state);
    Constrain(request, *state);
  }
  return states;
}

void Pipeline::Settle(const Request& request) {
  const bool retrieving = request.task == Task::kRetrieve;
  const auto drop_settled = [&] {
    std::erase_if(open_,
                  [&](const WordState* state) { return state->IsSettled(request.options.top); });
  };
  drop_settled();
  if (retrieving) {
    for (WordState* state : open_) LookUp(request, *state);
  }
  drop_settled();
  if (open_.size() > 1) {
    std::vector<LettersView> words;
    for (const WordState* state : open_) words.emplace_back(state->word.folded);
    Preload(pack_.lexicon, words, /*both_ways=*/retrieving);
  }
  if (retrieving) {
    for (WordState* state : open_) Lemmatize(request, *state);
  }
  drop_settled();
}

void Pipeline::Guess(const Request& request) {
  const Generator& generator = Generator::For(request.task);
  const System system = request.options.system;
  for (WordState* state : open_) {
    state->top = state->Forbids() ? kMaxTop : request.options.top;
    generator.Start(state->word, state->candidates);
    if (state->IsFixed() || system == System::kNeural) continue;
    state->status = generator.Generate(state->candidates, lattice_);
    pruner_.Prune(lattice_, state->candidates);
    combiner_.RankByRules(system, *state);
  }
  if (system == System::kFst) return;
  std::erase_if(open_,
                [](const WordState* state) { return state->IsFixed() || !state->status.ok(); });
  // Words of like length finish the encoder together.
  std::ranges::stable_sort(open_, {},
                           [](const WordState* state) { return state->word.folded.size(); });
  rescorer_->Run(request, open_);
}

}  // namespace wordkin
