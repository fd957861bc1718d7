// The network's layers: their names and their shapes.
#pragma once

#include <array>
#include <cstdint>
#include <string>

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
  bool recurrent = false;
};

struct Architecture {
  std::array<LayerShape, kLayers> Shapes() const;

  Vocabulary vocabulary;
  int hidden = 0;  // A multiple of 16.
};

}  // namespace wordkin
