#include "neural/device_choice.h"

#include "neural/torch_plugin.h"

namespace wordkin {

absl::StatusOr<bool> UsesCuda(Device device, bool large) {
  if (device == Device::kCpu || (device == Device::kAuto && !large)) return false;
  const absl::StatusOr<const TorchPlugin*> torch = TorchPlugin::Load();
  absl::Status cuda = torch.ok() ? (*torch)->CheckCuda() : torch.status();
  if (device == Device::kCuda && !cuda.ok()) return cuda;
  return cuda.ok();
}

}  // namespace wordkin
