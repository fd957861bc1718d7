// The network's parameters: their names, their shapes and their stored form.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "neural/safetensors.h"
#include "neural/script.h"

namespace wordkin {

inline constexpr int kClasses = 3;
inline constexpr int kKeySize = 64;

enum Layer : std::uint8_t {
  kForwardTokens,
  kBackwardTokens,
  kForward,
  kBackward,
  kUpperForwardInput,
  kUpperBackwardInput,
  kUpperForward,
  kUpperBackward,
  kMemory,
  kKeys,
  kStart,
  kClassHead,
  kEchoes,
  kCursor,
  kDecoder,
  kOutput,
  kEmissions,
  kQueries,
  kLayers,
};

// A table has one row for each token and no bias. Any other layer has one row for each output.
struct LayerShape {
  std::string name;
  int rows = 0;
  int columns = 0;
  bool table = false;
};

struct Architecture {
  std::array<LayerShape, kLayers> Shapes() const;
  void Write(TensorWriter& writer) const;

  Vocabulary vocabulary;
  int hidden = 0;  // A multiple of 16.
};

// Points into the bytes that it was parsed from.
struct Model {
  static absl::StatusOr<Model> Parse(std::string_view bytes);

  Architecture architecture;
  std::array<Matrix, kLayers> weights;
  std::array<std::span<const float>, kLayers> biases;
};

}  // namespace wordkin
