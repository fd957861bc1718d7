#include "hybrid/pipeline/costs.h"

#include <algorithm>
#include <array>

#include "hybrid/pipeline/casing.h"

namespace wordkin {
namespace {

constexpr size_t kShortestPart = 4;  // Of a compound, without a charge.
constexpr size_t kShortestBase = 3;
constexpr float kGuessedEnding = 1;

// A hyphen or a space between the parents leaves no doubt about where they end.
bool IsWrittenApart(LettersView word, Span second) {
  return second.begin > 0 && !IsAlphanumeric(word[second.begin - 1]);
}

// By whether a word is listed, and by how many letters it is short. Tables spare the branches.
constexpr auto kShortness = [] {
  std::array<std::array<float, kShortestPart + 1>, 2> charges{};
  for (size_t missing = 0; missing <= kShortestPart; ++missing) {
    charges[0][missing] = static_cast<float>(missing * missing) * 1.5F;
    charges[1][missing] = static_cast<float>(missing * missing) * 0.7F;
  }
  return charges;
}();

struct Facts {
  size_t size = 0;
  const Entry* entry = nullptr;
  bool listed = false;
  bool composite = false;
};

[[gnu::always_inline]] inline float Charge(const Facts& facts, bool in_compound, bool apart) {
  constexpr float kUnknown[] = {6, 3.5F};
  constexpr float kKnown[] = {4.5F, 1.5F};
  float charge = kUnknown[facts.composite ? 1 : 0];
  if (facts.entry != nullptr) {
    const float zipf = static_cast<float>(facts.entry->frequency) / kZipfSteps;
    charge = kKnown[facts.listed ? 1 : 0] - 0.3F * std::min(zipf, 5.0F);
  }
  if (apart) return std::min(charge, 2.0F);
  const size_t shortest = in_compound ? kShortestPart : kShortestBase;
  return charge + kShortness[facts.listed ? 1 : 0][shortest - std::min(shortest, facts.size)];
}

}  // namespace

float Cost(const Candidate& candidate, LettersView word, Task task) {
  if (candidate.exception) return 0;
  const bool compound = candidate.members.size() > 1;
  const bool apart = compound && IsWrittenApart(word, candidate.members[1].share);
  float cost = candidate.weight;
  for (const Member& member : candidate.members) {
    const bool listed = IsListed(member.form);
    cost += Charge({member.folded.size(), member.entry, listed, member.composite}, compound, apart);
    // Many rules can each guess at an ending, and would crowd out the word without its prefix.
    if (member.entry == nullptr && !word.ends_with(member.folded) && !compound &&
        task == Task::kRetrieve)
      cost += kGuessedEnding;
    if (listed && !Serves(member.form->pos, member.wanted)) cost += 1.5F;
  }
  return cost;
}

float LeastCost(const Lattice::Path& path, LettersView word) {
  if (path.exception) return 0;
  const bool compound = path.size > 1;
  const bool apart = compound && IsWrittenApart(word, path.slots[1].share);
  float cost = path.weight;
  for (const auto& [text, entry, share] : path.outputs()) {
    const size_t size = text.end - text.begin;
    cost += Charge({size, entry, entry != nullptr, compound && size >= 2 * kShortestPart}, compound,
                   apart);
  }
  return cost;
}

bool IsComposite(const Lexicon& lexicon, LettersView folded) {
  if (folded.size() < 2 * kShortestPart) return false;
  const size_t first = lexicon.LongestStart(folded);
  if (first < kShortestPart) return false;
  const size_t last = lexicon.LongestEnd(folded);
  return last >= kShortestPart && first + last + 1 >= folded.size();
}

}  // namespace wordkin
