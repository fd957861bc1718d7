#include "neural/ranker.h"

#include <algorithm>
#include <bit>

#include "absl/status/status_macros.h"
#include "neural/ranker_kernels.h"

namespace wordkin {

absl::StatusOr<Ranker> Ranker::Parse(std::string_view bytes) {
  ABSL_ASSIGN_OR_RETURN(const TensorFile file, TensorFile::Parse(bytes));
  ABSL_ASSIGN_OR_RETURN(const auto keys, file.GetIntegers("keys"));
  Ranker ranker;
  ABSL_ASSIGN_OR_RETURN(ranker.embeddings_,
                        file.GetMatrix("embeddings", static_cast<int>(keys.size()), kRankerWidth));
  ABSL_ASSIGN_OR_RETURN(const auto hidden, file.GetFloats("hidden", ranker.hidden_.size()));
  ABSL_ASSIGN_OR_RETURN(const auto output, file.GetFloats("output", ranker.output_.size()));
  std::ranges::copy(hidden, ranker.hidden_.begin());
  std::ranges::copy(output, ranker.output_.begin());
  // Training stores the commonest features first, so those get the slot that their key names.
  ranker.slots_.resize(std::bit_ceil(2 * keys.size() + 1));
  for (int row = 0; const std::uint32_t key : keys)
    ranker.slots_[ranker.SlotOf(key)] = {key, row++};
  return ranker;
}

size_t Ranker::SlotOf(std::uint32_t key) const {
  const size_t mask = slots_.size() - 1;
  size_t at = key & mask;
  while (slots_[at].key != key && slots_[at].row >= 0) at = (at + 1) & mask;
  return at;
}

void Ranker::Add(FeatureSpan features, const Sum& from, Sum& to) const {
  std::array<Term, kMaxFeatures> terms;
  size_t count = 0;
  for (const auto& [key, value] : features.first(std::min(features.size(), kMaxFeatures))) {
    const int row = slots_[SlotOf(key)].row;
    if (row < 0) continue;
    const std::int8_t* values = &embeddings_.values[static_cast<size_t>(row) * kRankerWidth];
    __builtin_prefetch(values);
    __builtin_prefetch(values + kRankerWidth / 2);
    terms[count++] = {values, value * embeddings_.scales[row]};
  }
  AddTerms(std::span(terms).first(count), from, to);
}

void Ranker::Score(std::span<const Sum> sums, float* scores) const {
  RankerHeads(sums, hidden_.data(), output_.data(), scores);
}

}  // namespace wordkin
