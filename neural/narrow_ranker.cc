#include "neural/narrow_ranker.h"

#include <bit>

#include "absl/status/status_macros.h"
#include "neural/ranker_kernels.h"

namespace wordkin {

absl::StatusOr<NarrowRanker> NarrowRanker::Parse(const TensorFile& file,
                                                 const std::string& prefix) {
  constexpr std::uint32_t kMaxRows = 1 << 24;
  ABSL_ASSIGN_OR_RETURN(const auto count, file.GetIntegers(prefix + "count"));
  if (count.size() != 1 || !std::has_single_bit(count[0]) || count[0] > kMaxRows)
    return absl::DataLossError("a narrow ranker has a bad size");
  ABSL_ASSIGN_OR_RETURN(const Matrix all, file.GetMatrix(prefix + "rows", 1,
                                                         static_cast<int>(count[0]) * kTowerWidth));
  NarrowRanker ranker{.rows = all.values.data(), .mask = count[0] - 1, .scale = all.scales[0]};
  ABSL_RETURN_IF_ERROR(ReadHeads(file, prefix, {&ranker.head, 1}));
  return ranker;
}

void NarrowRanker::Write(std::span<const float> rows, const TowerHead& head,
                         const std::string& prefix, TensorWriter& writer) {
  writer.AddIntegers(prefix + "count",
                     std::array{static_cast<std::uint32_t>(rows.size() / kTowerWidth)});
  writer.AddMatrix(prefix + "rows", rows, rows.size());
  WriteHeads({&head, 1}, prefix, writer);
}

void NarrowRanker::Score(const KeyLists& lists, float* scores) const {
  ScoreNarrowly(*this, lists, scores);
}

}  // namespace wordkin
