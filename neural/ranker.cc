#include "neural/ranker.h"

#include "absl/status/status_macros.h"
#include "neural/kernels.h"

namespace wordkin {

absl::StatusOr<Ranker> Ranker::Parse(std::string_view bytes) {
  ABSL_ASSIGN_OR_RETURN(const TensorFile file, TensorFile::Parse(bytes));
  ABSL_ASSIGN_OR_RETURN(const auto keys, file.GetIntegers("keys"));
  Ranker ranker;
  ABSL_ASSIGN_OR_RETURN(ranker.embeddings_,
                        file.GetMatrix("embeddings", static_cast<int>(keys.size()), kRankerWidth));
  ABSL_ASSIGN_OR_RETURN(
      ranker.hidden_, file.GetFloats("hidden", size_t{kTowers} * (kTowerWidth + 1) * kTowerHidden));
  ABSL_ASSIGN_OR_RETURN(ranker.output_, file.GetFloats("output", size_t{kTowers} * kTowerHidden));
  ranker.rows_.reserve(keys.size());
  int row = 0;
  for (const std::uint32_t key : keys) ranker.rows_[key] = row++;
  return ranker;
}

void Ranker::Add(std::span<const Feature> features, Sum& sum) const {
  constexpr size_t kChunk = 128;
  int rows[kChunk];
  float factors[kChunk];
  size_t count = 0;
  for (const Feature& feature : features) {
    if (const auto found = rows_.find(feature.key); found != rows_.end()) {
      rows[count] = found->second;
      factors[count++] = feature.value;
    }
    if (count == kChunk || &feature == &features.back()) {
      AddEmbeddings(embeddings_, std::span(rows, count), factors, sum.values.data());
      count = 0;
    }
  }
}

float Ranker::Score(const Sum& sum) const {
  return RankerHead(sum.values.data(), hidden_.data(), output_.data());
}

}  // namespace wordkin
