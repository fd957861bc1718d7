#include "neural/architecture.h"

namespace wordkin {

std::array<LayerShape, kLayers> Architecture::Shapes() const {
  const int gates = 3 * hidden;
  const auto recurrent = [&](const char* name) {
    return LayerShape{name, gates, hidden, false, true};
  };
  return {{
      {"forward_tokens", vocabulary.tokens(), gates, true},
      {"backward_tokens", vocabulary.tokens(), gates, true},
      recurrent("forward"),
      recurrent("backward"),
      {"upper_forward_input", gates, 2 * hidden},
      {"upper_backward_input", gates, 2 * hidden},
      recurrent("upper_forward"),
      recurrent("upper_backward"),
      {"memory", hidden, 2 * hidden},
      {"keys", kKeySize, hidden},
      {"start", hidden, 2 * hidden},
      {"class_head", kClasses, hidden},
      {"echoes", vocabulary.tokens(), gates, true},
      {"cursor", gates, hidden},
      recurrent("decoder"),
      {"output", hidden, 2 * hidden},
      {"emissions", vocabulary.emissions(), hidden},
      {"queries", 2 * kKeySize, hidden},
  }};
}

}  // namespace wordkin
