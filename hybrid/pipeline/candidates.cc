#include "hybrid/pipeline/candidates.h"

#include <algorithm>

#include "hybrid/pipeline/casing.h"
#include "neural/script.h"

namespace wordkin {

Member Candidates::Cased(Member member, bool upper) const {
  member.upper = upper;
  member.form = FormWithInitial(lexicon, member.entry, upper);
  return member;
}

size_t Candidates::AddNew(const Candidate& candidate) {
  const auto twin = std::ranges::find_if(
      all, [&](const Candidate& each) { return HaveSameWords(each, candidate); });
  if (twin != all.end()) return twin - all.begin();
  all.push_back(candidate);
  return all.size() - 1;
}

void Candidates::AppendOutput(const Candidate& candidate, Letters& output) const {
  for (const Member& member : candidate.members) {
    output += member.folded;
    output += Mark(&member == &candidate.members.back(), member.upper != self.upper);
  }
}

}  // namespace wordkin
