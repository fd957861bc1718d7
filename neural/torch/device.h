// Where LibTorch computes, and how numbers get there and back without waiting for it. The code is
// the same for the processor and for a GPU, and needs no header of CUDA.
#pragma once

#include <ATen/ATen.h>
#include <c10/core/Stream.h>

#include <cstdint>
#include <span>

namespace wordkin {

// The first GPU that CUDA_VISIBLE_DEVICES leaves, or the processor.
inline at::Device DeviceFor(bool cuda) { return cuda ? at::Device(at::kCUDA, 0) : at::kCPU; }

// Copies the numbers to the device, in the order of the current stream.
at::Tensor ToIndices(std::span<const int> indices, at::Device device = at::kCPU);
at::Tensor ToTensor(std::span<const float> values);

// A dense copy in the processor's memory. It waits for the current stream, and for no other.
at::Tensor ToHost(const at::Tensor& x);
std::span<const float> ToSpan(const at::Tensor& on_host);

// This thread's queue of work, which runs beside those of the others. PyTorch keeps a cuBLAS
// workspace for each pair of thread and stream that it ever sees, so a thread must keep to one.
c10::Stream ThreadStream(at::Device device);

at::Generator NewGenerator(at::Device device, std::uint64_t seed);

}  // namespace wordkin
