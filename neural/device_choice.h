// Whether the network runs on a GPU.
#pragma once

#include <cstdint>

#include "absl/status/statusor.h"

namespace wordkin {

// A GPU rounds differently, so it is used only on request: kAuto is the processor.
enum class Device : std::uint8_t { kAuto, kCpu, kCuda };

// For kCuda, the lack of a GPU that works is an error.
absl::StatusOr<bool> UsesCuda(Device device);

}  // namespace wordkin
