#include "neural/model.h"

#include <algorithm>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace wordkin {
namespace {

constexpr int kMaxHidden = 1024;

}  // namespace

std::array<LayerShape, kLayers> Architecture::Shapes() const {
  const int gates = 3 * hidden;
  return {{
      {"forward_tokens", vocabulary.tokens(), gates, true},
      {"backward_tokens", vocabulary.tokens(), gates, true},
      {"forward", gates, hidden},
      {"backward", gates, hidden},
      {"upper_forward_input", gates, 2 * hidden},
      {"upper_backward_input", gates, 2 * hidden},
      {"upper_forward", gates, hidden},
      {"upper_backward", gates, hidden},
      {"memory", hidden, 2 * hidden},
      {"keys", kKeySize, hidden},
      {"start", hidden, 2 * hidden},
      {"class_head", kClasses, hidden},
      {"echoes", vocabulary.tokens(), gates, true},
      {"cursor", gates, hidden},
      {"decoder", gates, hidden},
      {"output", hidden, 2 * hidden},
      {"emissions", vocabulary.emissions(), hidden},
      {"queries", 2 * kKeySize, hidden},
  }};
}

void Architecture::Write(TensorWriter& writer) const {
  writer.SetText("letters", ToUtf8(vocabulary.letters()));
  writer.SetText("slots", absl::StrJoin(vocabulary.slots(), " "));
  writer.SetText("hidden", absl::StrCat(hidden));
}

absl::StatusOr<Model> Model::Parse(std::string_view bytes) {
  ABSL_ASSIGN_OR_RETURN(const TensorFile file, TensorFile::Parse(bytes));
  ABSL_ASSIGN_OR_RETURN(Letters letters, DecodeUtf8(file.GetText("letters")));
  int hidden = 0;
  if (!absl::SimpleAtoi(file.GetText("hidden"), &hidden) || hidden <= 0 || hidden > kMaxHidden ||
      hidden % 16 != 0 || std::ranges::any_of(letters, IsMark)) {
    return absl::DataLossError("the network's description is malformed");
  }
  std::vector<std::string> slots = absl::StrSplit(file.GetText("slots"), ' ', absl::SkipEmpty());
  Model model{{Vocabulary(std::move(letters), std::move(slots)), hidden}};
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
