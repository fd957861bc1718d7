// Whether the network runs on a GPU.
#pragma once

#include <cstdint>

#include "absl/status/statusor.h"

namespace wordkin {

enum class Device : std::uint8_t { kAuto, kCpu, kCuda };

// kAuto takes a GPU if the job is `large` and there is one; a small job does not even load
// LibTorch to ask. For kCuda, the lack of a GPU is an error.
absl::StatusOr<bool> UsesCuda(Device device, bool large);

}  // namespace wordkin
