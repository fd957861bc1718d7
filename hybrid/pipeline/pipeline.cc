#include "hybrid/pipeline/pipeline.h"

#include <algorithm>

#include "absl/status/status_macros.h"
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
  for (WordState* state : open_) {
    state->top = state->Forbids() ? kMaxTop : request.options.top;
    Generator::For(request.task).Start(state->word, state->candidates);
  }
  std::erase_if(open_, [](const WordState* state) { return state->IsFixed(); });
  if (request.options.system != System::kNeural) {
    RankNarrowly(request);
    RankWidely(request);
  }
  if (request.options.system != System::kFst) Rescore(request);
  for (WordState* state : states) {
    if (!state->status.ok() || state->word.letters.empty()) continue;
    if (state->sure) PutSureFirst(*state);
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
  for (WordState* state : open_)
    locator_.Add(state->word.folded, retrieving, state->candidates.location);
  locator_.Run(pack_.lexicon);
  if (!retrieving) return;
  for (WordState* state : open_) Lemmatize(request, *state);
  drop_settled();
  for (WordState* state : open_) {
    if (!state->typed.empty())
      locator_.Add(state->word.folded, retrieving, state->candidates.location);
  }
  locator_.Run(pack_.lexicon);
}

void Pipeline::Generate(const Request& request, PathFilter* filter,
                        absl::FunctionRef<void(WordState&, size_t)> use) {
  Lattice& lattice = filter != nullptr ? narrow_lattice_ : lattice_;
  // Enough to hide the waits for memory.
  constexpr size_t kTogether = 8;
  const Lattice::Pruning pruning =
      Generator::For(request.task).pruning(pack_.grammar, /*narrow=*/filter != nullptr);
  const auto search = [&](std::span<WordState* const> states) -> absl::Status {
    inputs_.clear();
    for (WordState* state : states)
      inputs_.push_back(PathFilter::InputFor(filter, state->candidates));
    ABSL_RETURN_IF_ERROR(lattice.Search(pack_.grammar, pack_.lexicon, inputs_, pruning,
                                        PathFilter::Guessing(filter)));
    for (size_t i = 0; i < states.size(); ++i) use(*states[i], i);
    return absl::OkStatus();
  };
  for (size_t begin = 0; begin < open_.size(); begin += kTogether) {
    const std::span states =
        std::span(open_).subspan(begin, std::min(kTogether, open_.size() - begin));
    if (search(states).ok()) continue;
    for (WordState* const& state : states) state->status.Update(search({&state, 1}));
  }
}

void Pipeline::RankNarrowly(const Request& request) {
  const std::optional<NarrowModel>& model = pack_.narrow[Index(request.task)];
  if (!model || !request.options.narrow || !request.options.proposals) return;
  std::optional<NarrowStages>& stages = narrow_[Index(request.task)];
  if (!stages) stages.emplace(pack_, model->paths);
  Generate(request, &stages->filter(), [&](WordState& state, size_t word) {
    if (!stages->Prepare(narrow_lattice_, word, state.candidates)) return;
    const std::optional<Scored> winner =
        stages->Decide(model->stages[Index(request.options.system)]);
    if (winner && state.top == 1) state.ranking.push_back(*winner);
    if (winner && state.top > 1) SetAside(*winner, state);
  });
  std::erase_if(
      open_, [](const WordState* state) { return !state->ranking.empty() || !state->status.ok(); });
}

void Pipeline::RankWidely(const Request& request) {
  Generate(request, /*filter=*/nullptr, [&](WordState& state, size_t word) {
    state.status = lattice_.Spell(word, lattice_.search().outlines(word));
    pruner_.Prune(lattice_, state.candidates);
    Generator::For(request.task).Widen(state.candidates);
    combiner_.RankByRules(request.options.system, state);
  });
  std::erase_if(open_, [](const WordState* state) { return !state->status.ok(); });
}

// Words of like length finish the encoder together.
void Pipeline::Rescore(const Request& request) {
  std::ranges::stable_sort(open_, {},
                           [](const WordState* state) { return state->word.folded.size(); });
  rescorer_->Run(request, open_);
}

}  // namespace wordkin
