#include "hybrid/pipeline/constrain.h"

#include <algorithm>

#include "hybrid/pipeline/withholding.h"

namespace wordkin {
namespace {

// A word that is its own parent keeps its spelling, even where that is not the standard one.
void RestoreTyped(const WordState& state, Answer& answer) {
  if (state.typed.empty()) return;
  answer.word = state.typed;
  if (answer.word_class == WordClass::kUnmotivated && state.is_variant)
    answer.parents[0].word = state.typed;
}

// Does to the traces what was done to the answers.
void ConstrainTraces(WordState& state) {
  std::vector<CandidateTrace>& traces = state.traces;
  std::erase_if(traces, [&](const CandidateTrace& each) {
    return state.Forbids() && std::ranges::count(state.verdict->forbidden,
                                                 AnswerText(Task::kRetrieve, each.answer)) > 0;
  });
  for (CandidateTrace& each : traces) RestoreTyped(state, each.answer);
  if (traces.empty()) traces.emplace_back(CandidateTrace::Given(state.answers[0])).probability = 1;
}

}  // namespace

void Constrain(const Request& request, WordState& state) {
  const Options& options = request.options;
  const bool traced = request.purpose == Request::Purpose::kTraces;
  std::vector<Answer>& answers = state.answers;
  if (!state.core.empty()) {
    const bool guessed = !answers.empty();
    CoreAnswers first = ReadCore(request.pack.core, state.core, state.word, state.meant,
                                 state.certainty, /*all=*/guessed);
    if (traced) PutFirst(first, state.traces);
    if (guessed) PutFirst(first, answers);
    if (!guessed) answers = std::move(first.answers);
  }
  if (state.Forbids())
    WithholdForbidden(state.text, state.verdict->forbidden, options.top, answers);
  if (std::ssize(answers) > options.top) answers.resize(options.top);
  for (Answer& answer : answers) RestoreTyped(state, answer);
  if (traced) ConstrainTraces(state);
  if (request.task == Task::kRetrieve && options.min_confidence)
    WithholdDoubtful(state.text, *options.min_confidence, answers);
}

}  // namespace wordkin
