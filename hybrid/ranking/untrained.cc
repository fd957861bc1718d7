#include "hybrid/ranking/untrained.h"

#include <algorithm>

namespace wordkin {
namespace {

// On the scale of hybrid/pipeline/costs.h, where a rule of weight 1 and a listed parent cost about
// 2, and with an unknown parent 7.
constexpr float kNoneOfThese = 5.5F;
constexpr float kUnmotivated = 4.5F;
constexpr float kWithoutARule = 12;
// For each step of the Zipf scale that a parent is rarer than its word.
constexpr float kRarerParent = 1;
// A long affix is seldom there by chance.
constexpr float kAffixLetter = 0.1F;

}  // namespace

float UntrainedScore(const Candidates& candidates, const Candidate* candidate) {
  const bool deriving = candidates.task == Task::kDerive;
  if (candidate == nullptr) return deriving ? -kNoneOfThese - 3 : -kNoneOfThese;
  if (candidate->word_class == WordClass::kUnmotivated) return -kUnmotivated;
  if (candidate->rule < 0) return -kWithoutARule;
  if (candidate->exception) return 0;
  float score = candidate->weight - candidate->cost;
  // Without a lexicon no word is suspect, but the parts of a compound need someone's word for them.
  const bool imported = candidates.grammar.rules()[candidate->rule].origin == Origin::kImported;
  if (candidates.lexicon.empty() && (candidate->members.size() == 1 || imported)) score = -1;
  if (deriving) return score;
  const auto frequency = [](const Member& word) {
    return word.entry == nullptr ? 0 : word.entry->frequency;
  };
  int affix = static_cast<int>(candidates.word.folded.size());
  for (const Member& member : candidate->members) {
    affix -= member.share.end - member.share.begin;
    score -= kRarerParent / kZipfSteps *
             static_cast<float>(std::max(0, frequency(candidates.self) - frequency(member)));
  }
  return candidate->members.size() == 1 ? score + kAffixLetter * static_cast<float>(affix) : score;
}

}  // namespace wordkin
