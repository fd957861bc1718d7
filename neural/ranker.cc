#include "neural/ranker.h"

#include <algorithm>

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
  ABSL_ASSIGN_OR_RETURN(ranker.rows_, KeyTable::Create(keys));
  return ranker;
}

void Ranker::Add(FeatureSpan features, const Sum& from, Sum& to) const {
  AddEmbeddings(rows_, embeddings_, features, from, to);
}

void Ranker::Score(std::span<const Sum> sums, float* scores) const {
  RankerHeads(sums, hidden_.data(), output_.data(), scores);
}

}  // namespace wordkin
