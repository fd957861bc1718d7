#include "neural/torch/device.h"

#include <c10/core/impl/VirtualGuardImpl.h>

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace wordkin {
namespace {

// A GPU copies from and to pinned memory by itself. LibTorch reuses it once the copy is done.
at::Tensor Staging(at::IntArrayRef sizes, at::ScalarType type, at::Device device) {
  return at::empty(sizes, at::TensorOptions(type).pinned_memory(device.is_cuda()));
}

}  // namespace

at::Tensor ToIndices(std::span<const int> indices, at::Device device) {
  const at::Tensor staged = Staging(std::ssize(indices), at::kLong, device);
  std::ranges::copy(indices, staged.mutable_data_ptr<std::int64_t>());
  return staged.to(device, at::kLong, /*non_blocking=*/true);
}

at::Tensor ToTensor(std::span<const float> values) {
  return at::tensor(at::ArrayRef<float>(values.data(), values.size()));
}

at::Tensor ToHost(const at::Tensor& x) {
  at::Tensor staged = Staging(x.sizes(), x.scalar_type(), x.device());
  staged.copy_(x.detach(), /*non_blocking=*/true);
  c10::impl::VirtualGuardImpl(x.device().type()).getStream(x.device()).synchronize();
  return staged;
}

std::span<const float> ToSpan(const at::Tensor& on_host) {
  return {on_host.const_data_ptr<float>(), static_cast<size_t>(on_host.numel())};
}

c10::Stream ThreadStream(at::Device device) {
  thread_local std::unordered_map<at::Device, c10::Stream> streams;
  if (!streams.contains(device))
    streams.emplace(device, c10::impl::VirtualGuardImpl(device.type()).getNewStream(device));
  return streams.at(device);
}

at::Generator NewGenerator(at::Device device, std::uint64_t seed) {
  at::Generator shared = at::globalContext().defaultGenerator(device);
  const std::scoped_lock lock(shared.mutex());
  at::Generator own = shared.clone();
  own.set_current_seed(seed);
  return own;
}

}  // namespace wordkin
