#include "hybrid/proposals.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "hybrid/casing.h"

namespace wordkin {
namespace {

constexpr size_t kLongestLinker = 4;
constexpr size_t kLongestAffix = 12;

}  // namespace

SearchRequest MakeRequest(const Candidates& candidates, std::span<const size_t> indices,
                          float threshold) {
  SearchRequest request{{&candidates.word(), candidates.slot() + 1}};
  request.threshold = threshold;
  request.outputs.reserve(indices.size());
  for (const size_t index : indices) {
    request.outputs.push_back(candidates.Output(candidates.all()[index]));
  }
  return request;
}

std::vector<size_t> AllIndices(const Candidates& candidates) {
  std::vector<size_t> indices(candidates.all().size());
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

float DeepestThreshold(Task task) { return task == Task::kDerive ? -10 : -7; }

bool IsWellFormed(const Query& query, std::span<const OutputPart> parts) {
  if (query.task != Vocabulary::kRetrieve) return parts.size() <= 1;
  size_t letters = parts.size() == 1 ? kLongestAffix : kLongestLinker * (parts.size() - 1);
  for (const OutputPart& part : parts) letters += part.letters.size();
  const bool leaves_out =
      !parts.empty() && parts.back().last && letters < query.word->folded.size();
  return !leaves_out && parts.size() <= kMaxParents &&
         std::ranges::all_of(parts, [&](const OutputPart& part) {
           if (part.letters == query.word->folded) return parts.size() == 1;
           return std::ranges::none_of(part.letters, IsSpace);
         });
}

Constraint InLexicon(const Lexicon& lexicon) {
  if (lexicon.empty()) return IsWellFormed;
  return [&lexicon](const Query& query, std::span<const OutputPart> parts) {
    const auto listed = [&](const OutputPart& part) {
      const Lexicon::Cursor cursor = lexicon.Walk(part.letters);
      if (!part.whole) return lexicon.StartsAWord(part.letters, cursor);
      const bool upper = (query.word->casing != Casing::kLower) != part.other_case;
      return IsListed(FormWithInitial(lexicon, lexicon.Find(part.letters, cursor), upper));
    };
    // What stands before a hyphen is a parent, unless a rule knows it for a prefix.
    const auto hyphenated = [](LettersView letters) {
      return letters.find('-') != LettersView::npos;
    };
    if (query.task == Vocabulary::kRetrieve && parts.size() == 1 && parts[0].last &&
        hyphenated(query.word->folded) && !hyphenated(parts[0].letters)) {
      return false;
    }
    return std::ranges::all_of(parts, listed) && IsWellFormed(query, parts);
  };
}

std::vector<Scored> Absorb(const SearchResult& result, std::span<const size_t> indices,
                           size_t limit, Candidates& candidates) {
  std::vector<Scored> scored;
  scored.reserve(indices.size() + result.proposals.size());
  for (const size_t index : indices) scored.push_back({index, result.scores[scored.size()]});
  for (const Proposal& proposal : result.proposals | std::views::take(limit)) {
    scored.push_back({candidates.AddProposal(proposal.output), proposal.score});
  }
  return scored;
}

}  // namespace wordkin
