#include "hybrid/pipeline/describe.h"

#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "hybrid/pipeline/generator.h"
#include "neural/output.h"

namespace wordkin {
namespace {

Answer DescribeFixed(const Generator& generator, std::span<const Letters> parents,
                     Candidates& candidates) {
  const Letters output = ToOutput(candidates.word, parents);
  const size_t index = generator.AddProposal(output, candidates);
  Answer answer = generator.Describe(candidates, candidates.all[index]);
  for (size_t i = 0; i < answer.parents.size(); ++i) answer.parents[i].word = ToUtf8(parents[i]);
  answer.rule = "known";
  answer.confidence = 1;
  return answer;
}

std::optional<float> ScoreOf(size_t index, std::span<const Scored> scores) {
  const auto found = std::ranges::find(scores, index, &Scored::index);
  return found == scores.end() ? std::nullopt : std::optional(found->score);
}

CandidateTrace TraceOf(const WordState& state, const Scored& ranked, const Answer& answer) {
  const Candidate& candidate = state.candidates.all[ranked.index];
  CandidateTrace trace{.answer = answer,
                       .rule = candidate.rule,
                       .exception = candidate.exception,
                       .splits_name = candidate.splits_name,
                       .weight = candidate.weight,
                       .by_rules = ScoreOf(ranked.index, state.by_rules),
                       .probability = ranked.score,
                       .by_network = ScoreOf(ranked.index, state.by_network)};
  trace.sure = state.sure && &ranked == state.ranking.data();
  for (const Member& member : candidate.members) trace.words.emplace_back(member.folded);
  return trace;
}

}  // namespace

void Describe(const Request& request, WordState& state) {
  const Generator& generator = Generator::For(request.task);
  Candidates& candidates = state.candidates;
  if (state.IsFixed()) {
    state.answers.push_back(DescribeFixed(generator, state.verdict->parents, candidates));
    return;
  }
  absl::InlinedVector<float, 32> confidences;
  for (const Scored& each : state.ranking) {
    confidences.push_back(each.score * state.certainty);
    if (state.top == 1) break;
  }
  request.pack.calibrations[Index(request.task)][Index(request.options.system)].Apply(confidences);
  const bool traced = request.purpose == Request::Purpose::kTraces;
  // Two candidates can be spelt alike, as when their first letter has no case.
  absl::flat_hash_set<std::string> texts;
  for (size_t i = 0; i < confidences.size(); ++i) {
    const bool wanted = std::cmp_less(state.answers.size(), state.top);
    if (!wanted && !traced) break;
    Answer answer = generator.Describe(candidates, candidates.all[state.ranking[i].index]);
    answer.confidence = confidences[i];
    if (traced) state.traces.push_back(TraceOf(state, state.ranking[i], answer));
    if (wanted && (state.top == 1 || texts.insert(AnswerText(request.task, answer)).second))
      state.answers.push_back(std::move(answer));
  }
}

}  // namespace wordkin
