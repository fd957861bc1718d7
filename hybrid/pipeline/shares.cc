#include "hybrid/pipeline/shares.h"

#include "text/align.h"

namespace wordkin {

void AlignShares(Task task, LettersView input, std::span<Member> members) {
  const bool retrieving = task == Task::kRetrieve;
  int from = 0;
  for (Member& member : members) {
    const LettersView whole = retrieving ? input.substr(from) : member.folded;
    const Runs runs = Align(whole, retrieving ? member.folded : input);
    if (runs.empty()) {
      member.share = {from, from + (members.size() == 1 ? static_cast<int>(whole.size()) : 0)};
    } else {
      member.share = {from + runs.front().source_begin, from + runs.back().source_end()};
    }
    from = member.share.end;
  }
}

}  // namespace wordkin
