// The network's parameters as they are stored.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "neural/architecture.h"
#include "neural/safetensors.h"

namespace wordkin {

void WriteArchitecture(const Architecture& architecture, TensorWriter& writer);

// Points into the bytes that it was parsed from.
struct Model {
  static absl::StatusOr<Model> Parse(std::string_view bytes);

  Architecture architecture;
  std::array<Matrix, kLayers> weights;
  std::array<std::span<const float>, kLayers> biases;
};

}  // namespace wordkin
