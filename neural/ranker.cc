#include "neural/ranker.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "neural/ranker_kernels.h"

namespace wordkin {
namespace {

std::string Shapes(int towers) { return absl::StrCat(towers, "x", kTowerWidth, "x", kTowerHidden); }

}  // namespace

void FeatureSet::Write(int towers, TensorWriter& writer) const {
  writer.SetText("features", std::string(name));
  writer.SetText("shapes", Shapes(towers));
}

absl::Status FeatureSet::Check(int towers, const TensorFile& file) const {
  const std::string named = file.GetText("features"), shapes = file.GetText("shapes");
  if (named.empty() ? unnamed_in_old_files : named == name && shapes == Shapes(towers))
    return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("a ranker has the features '", named, "' and the shapes '", shapes,
                   "', and this wordkin knows '", name, "' and '", Shapes(towers),
                   "'; use a later wordkin, or train the pack again"));
}

absl::Status ReadHeads(const TensorFile& file, const std::string& prefix,
                       std::span<TowerHead> heads) {
  const size_t size = heads[0].hidden.size();
  ABSL_ASSIGN_OR_RETURN(const auto hidden, file.GetFloats(prefix + "hidden", heads.size() * size));
  ABSL_ASSIGN_OR_RETURN(const auto output,
                        file.GetFloats(prefix + "output", heads.size() * kTowerHidden));
  for (size_t tower = 0; tower < heads.size(); ++tower) {
    std::ranges::copy(hidden.subspan(tower * size, size), heads[tower].hidden.begin());
    std::ranges::copy(output.subspan(tower * kTowerHidden, kTowerHidden),
                      heads[tower].output.begin());
  }
  return absl::OkStatus();
}

void WriteHeads(std::span<const TowerHead> heads, const std::string& prefix, TensorWriter& writer) {
  std::vector<float> hidden, output;
  for (const TowerHead& head : heads) {
    hidden.insert(hidden.end(), head.hidden.begin(), head.hidden.end());
    output.insert(output.end(), head.output.begin(), head.output.end());
  }
  writer.AddFloats(prefix + "hidden", hidden);
  writer.AddFloats(prefix + "output", output);
}

absl::StatusOr<Ranker> Ranker::Parse(std::string_view bytes, const FeatureSet& features) {
  ABSL_ASSIGN_OR_RETURN(const TensorFile file, TensorFile::Parse(bytes));
  ABSL_RETURN_IF_ERROR(features.Check(kTowers, file));
  ABSL_ASSIGN_OR_RETURN(const auto keys, file.GetIntegers("keys"));
  Ranker ranker;
  ABSL_ASSIGN_OR_RETURN(ranker.embeddings_,
                        file.GetMatrix("embeddings", static_cast<int>(keys.size()), kRankerWidth));
  ABSL_RETURN_IF_ERROR(ReadHeads(file, "", ranker.heads_));
  ABSL_ASSIGN_OR_RETURN(ranker.rows_, KeyTable::Create(keys));
  return ranker;
}

void Ranker::Add(FeatureSpan features, const Sum& from, Sum& to) const {
  AddEmbeddings(rows_, embeddings_, features, from, to);
}

void Ranker::Score(std::span<const Sum> sums, float* scores) const {
  RankerHeads(sums, heads_, scores);
}

}  // namespace wordkin
