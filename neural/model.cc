#include "neural/model.h"

#include <algorithm>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "text/word.h"

namespace wordkin {
namespace {

constexpr int kMaxHidden = 1024;

}  // namespace

void WriteArchitecture(const Architecture& architecture, TensorWriter& writer) {
  const auto& [vocabulary, hidden] = architecture;
  writer.SetText("letters", ToUtf8(vocabulary.letters()));
  writer.SetText("slots", absl::StrJoin(vocabulary.slots(), " "));
  writer.SetText("hidden", absl::StrCat(hidden));
}

absl::StatusOr<Model> Model::Parse(std::string_view bytes) {
  ABSL_ASSIGN_OR_RETURN(const TensorFile file, TensorFile::Parse(bytes));
  ABSL_ASSIGN_OR_RETURN(const Letters letters, DecodeUtf8(file.GetText("letters")));
  int hidden = 0;
  if (!absl::SimpleAtoi(file.GetText("hidden"), &hidden) || hidden <= 0 || hidden > kMaxHidden ||
      hidden % 16 != 0 || std::ranges::any_of(letters, IsMark)) {
    return absl::DataLossError("the network's description is malformed");
  }
  std::vector<std::string> slots = absl::StrSplit(file.GetText("slots"), ' ', absl::SkipEmpty());
  Model model{{Vocabulary(letters, std::move(slots)), hidden}};
  int layer = 0;
  for (const LayerShape& shape : model.architecture.Shapes()) {
    ABSL_ASSIGN_OR_RETURN(model.weights[layer],
                          file.GetMatrix(shape.name, shape.rows, shape.columns));
    if (!shape.table) {
      ABSL_ASSIGN_OR_RETURN(model.biases[layer], file.GetFloats(shape.name + ".bias", shape.rows));
    }
    ++layer;
  }
  return model;
}

}  // namespace wordkin
