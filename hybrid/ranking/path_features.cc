#include "hybrid/ranking/path_features.h"

#include "hybrid/ranking/evidence.h"
#include "hybrid/ranking/narrow_model.h"

namespace wordkin {
namespace {

constexpr Entry kNoEntry;

// Quicker than Hash. The values are packed into `context`.
std::uint16_t WeightOf(std::uint32_t key, std::uint32_t context) {
  return ((key + context) * 0x9E3779B1U) >> (32 - std::countr_zero(kPathWeights));
}

}  // namespace

std::uint32_t RuleKey(const Grammar& grammar, int rule) {
  return Hash(grammar.RuleName(rule)) >> 32;
}

PathFeaturizer::PathFeaturizer(const Grammar& grammar) {
  for (const Grammar::RuleInfo& rule : grammar.rules())
    rules_.push_back({RuleKey(grammar, static_cast<int>(rules_.size())), rule.from, rule.to});
}

void PathFeaturizer::Look(const Candidates& candidates) {
  const Evidence self = EvidenceOf(candidates.self);
  const LettersView word = candidates.word.folded;
  lexicon_ = &candidates.lexicon;
  deriving_ = candidates.task == Task::kDerive;
  frequency_ = self.entry.frequency;
  contexts_[0] = Hash(Last(word, deriving_ ? 3 : 2)) >> 32;
  contexts_[1] = Hash(self.form.pos, candidates.self.upper) >> 32;
}

std::uint32_t PathFeaturizer::Standing(const Entry* entry, PosSet wanted) const {
  const std::span forms = lexicon_->Forms(entry);
  if (forms.empty()) return 0;
  const auto standing = [&](const Form& form) {
    return 1 + (form.lists != 0) + ((form.lists != 0) & Serves(form.pos, wanted));
  };
  return std::max(standing(forms.front()), standing(forms.back()));
}

PathFeaturizer::Indices PathFeaturizer::Of(const LatticeSearch& search,
                                           const Lattice::Outline& outline) const {
  const Rule& rule = rules_[RuleOf(outline.tag)];
  const LatticeSearch::Part& last = outline.last;
  const std::uint32_t standing =
      Standing(last.entry, deriving_ ? rule.to : rule.from[last.count - 1]);
  const auto of_part = [](std::uint32_t role, const LatticeSearch::Part& part,
                          std::uint32_t its_standing) {
    const std::uint32_t frequency = (part.entry == nullptr ? kNoEntry : *part.entry).frequency;
    return role << 16 | its_standing << 12 | (frequency + 15) / 16 << 4 |
           std::min<std::uint32_t>(part.size, 9);
  };
  const int gap = (last.entry == nullptr ? kNoEntry : *last.entry).frequency - frequency_;
  Indices indices = {
      WeightOf(rule.key, standing << 4 | last.count),
      WeightOf(rule.key, contexts_[0] + standing / 2),
      WeightOf(rule.key, contexts_[1] + standing / 2),
      WeightOf(1 << 24, of_part(last.count, last, standing)),
      WeightOf(2 << 24,
               last.count << 16 | standing << 12 | (frequency_ == 0) << 8 | (gap + 256) / 16),
      WeightOf(rule.key, 3 << 24 | outline.ending->size << 21 | outline.ending->outputs[0]),
      WeightOf(4 << 24, last.count)};
  if (last.count > 1) {
    const LatticeSearch::Part& before = search.part(last.previous);
    indices.back() = WeightOf(
        5 << 24,
        of_part(before.count, before, Standing(before.entry, rule.from[before.count - 1])));
  }
  return indices;
}

}  // namespace wordkin
