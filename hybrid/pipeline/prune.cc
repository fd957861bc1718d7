#include "hybrid/pipeline/prune.h"

#include <algorithm>

#include "hybrid/pipeline/casing.h"
#include "hybrid/pipeline/costs.h"

namespace wordkin {
namespace {

// The lattice goes on to the next word.
void KeepTexts(Candidates& candidates) {
  size_t size = 0;
  for (const Candidate& candidate : candidates.all) {
    for (const Member& member : candidate.members) size += member.folded.size();
  }
  if (candidates.texts.size() < size) candidates.texts.resize(size);
  char32_t* next = candidates.texts.data();
  for (Candidate& candidate : candidates.all) {
    for (Member& member : candidate.members) {
      member.folded = {next, member.folded.copy(next, member.folded.size())};
      next += member.folded.size();
    }
  }
}

}  // namespace

void Pruner::AddPath(const Generator& generator, const Lattice& lattice, const Lattice::Path& path,
                     const Candidates& candidates) {
  if (!generator.Read(candidates, lattice, path, candidate_)) return;
  const std::span members(candidate_.members);
  std::array<Generator::Cases, kMaxParents> cases;
  unsigned choices = 0;  // A bit for each member that has both.
  for (size_t i = 0; i < path.size; ++i) {
    cases[i] = generator.CasesOf(candidates, members[i], i + 1 == path.size);
    choices |= (cases[i].both ? 1 : 0) << i;
  }
  unsigned flipped = 0;
  do {
    for (size_t i = 0; i < path.size; ++i) {
      members[i].upper = cases[i].first_upper != (((flipped >> i) & 1) != 0);
      members[i].form = FormWithInitial(candidates.lexicon, members[i].entry, members[i].upper);
    }
    candidate_.cost = Cost(candidate_, candidates.word.folded, candidates.task);
    if (!generator.IsItself(candidates, candidate_) && beam_.Admit(candidate_) &&
        generator.IsWellFormed(candidate_)) {
      candidate_.splits_name = SplitsName(candidates, candidate_);
      beam_.Insert(candidate_);
    }
    flipped = (flipped - choices) & choices;  // The next subset.
  } while (flipped != 0);
}

void Pruner::Prune(const Lattice& lattice, Candidates& candidates) {
  const Generator& generator = Generator::For(candidates.task);
  const std::span paths = lattice.paths();
  beam_.Reset(generator.beam_width());
  // Paths through known words go first: they fill the places, and most guesses need no look.
  order_.resize(paths.size());
  const size_t known = std::ranges::count_if(paths, &Lattice::Path::known);
  size_t next[] = {known, 0};
  for (const Lattice::Path& path : paths) order_[next[path.known ? 1 : 0]++] = &path;
  for (const Lattice::Path* path : order_) {
    if (path->exception ||
        beam_.HasRoom(ClassByParents(path->size), LeastCost(*path, candidates.word.folded))) {
      AddPath(generator, lattice, *path, candidates);
    }
  }
  candidates.all.clear();
  beam_.MoveTo(candidates.all);
  KeepTexts(candidates);
  generator.Complete(candidates);
}

}  // namespace wordkin
