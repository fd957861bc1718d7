#include "hybrid/proposals.h"

#include <algorithm>

namespace wordkin {
namespace {

const float kProposalThreshold = getenv("PT") ? atof(getenv("PT")) : -4;

// A derived word is one part. A parent holds no space, which separates parents, and only an
// unmotivated word is its own parent.
bool WellFormed(const Query& query, std::span<const OutputPart> parts) {
  if (query.task != Vocabulary::kRetrieve) return parts.size() <= 1;
  return parts.size() <= kMaxParents && std::ranges::all_of(parts, [&](const OutputPart& part) {
           if (part.letters == query.word->folded) return parts.size() == 1 && !part.other_case;
           return std::ranges::none_of(part.letters, IsSpace);
         });
}

}  // namespace

SearchRequest MakeRequest(const Vocabulary& vocabulary, const Candidates& candidates,
                          std::span<const size_t> indices) {
  const int slot = candidates.slot();
  SearchRequest request{
      {&candidates.word(),
       slot < 0 ? Vocabulary::kRetrieve : vocabulary.Task(candidates.grammar().slots()[slot])}};
  request.outputs.reserve(indices.size());
  for (const size_t index : indices) {
    request.outputs.push_back(candidates.Output(candidates.all()[index]));
  }
  return request;
}

SearchOptions FreeProposals(float threshold) { return {threshold, WellFormed}; }

SearchOptions LexicalProposals(const Lexicon& lexicon) {
  if (lexicon.empty()) return FreeProposals(kProposalThreshold);
  return {kProposalThreshold, [&lexicon](const Query& query, std::span<const OutputPart> parts) {
            return std::ranges::all_of(parts,
                                       [&](const OutputPart& part) {
                                         const Lexicon::Cursor cursor = lexicon.Walk(part.letters);
                                         return part.whole ? cursor.at_word : cursor.alive;
                                       }) &&
                   WellFormed(query, parts);
          }};
}

std::vector<Scored> Absorb(const SearchResult& result, std::span<const size_t> indices,
                           Candidates& candidates) {
  std::vector<Scored> scored;
  scored.reserve(indices.size() + result.proposals.size());
  for (const size_t index : indices) scored.push_back({index, result.scores[scored.size()]});
  for (const Proposal& proposal : result.proposals) {
    scored.push_back({candidates.AddProposal(proposal.output), proposal.score});
  }
  return scored;
}

}  // namespace wordkin
