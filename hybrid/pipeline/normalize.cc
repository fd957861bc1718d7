#include "hybrid/pipeline/normalize.h"

#include "absl/status/status_macros.h"

namespace wordkin {
namespace {

absl::Status SetSlot(const Pack& pack, std::string_view name, Candidates& candidates) {
  ABSL_ASSIGN_OR_RETURN(candidates.slot, pack.grammar.FindSlot(name));
  candidates.trained_slot =
      pack.network
          ? pack.network->architecture.vocabulary.Task(pack.grammar.slots()[candidates.slot]) - 1
          : candidates.slot;
  return absl::OkStatus();
}

}  // namespace

void Normalize(const Request& request, const Cell& cell, WordState& state) {
  state.text = cell.base;
  state.meant = {cell.pos, cell.homograph};
  state.verdict.reset();
  state.sure.reset();
  state.core = {};
  state.typed.clear();
  state.is_variant = state.close = false;
  state.certainty = 1;
  for (auto* scores : {&state.by_rules, &state.ranking, &state.by_network}) scores->clear();
  state.answers.clear();
  state.traces.clear();
  Candidates& candidates = state.candidates;
  candidates.task = request.task;
  candidates.slot = candidates.trained_slot = -1;
  state.status = state.word.Assign(cell.base);
  if (state.status.ok() && request.task == Task::kDerive)
    state.status = SetSlot(request.pack, cell.slot, candidates);
}

}  // namespace wordkin
