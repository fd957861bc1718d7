// The back end that runs the network on LibTorch: on a GPU, or on the processor as an oracle.
#pragma once

#include <memory>

#include "neural/torch/ops.h"

namespace wordkin {

// Enough words for the work of a kernel to outlast its launch.
inline constexpr size_t kGpuBatch = 4096;

// Copies the parameters to the device, in `precision`. Each thread has a stream of its own, so
// that one thread's batch is scored while the others prepare theirs. A session waits for the device
// once for each step of the decoder, whatever the number of words.
std::unique_ptr<Backend> NewTorchBackend(const Architecture& architecture,
                                         const Parameters& parameters, at::Device device,
                                         at::ScalarType precision, size_t batch_size);

}  // namespace wordkin
