#include "neural/device_choice.h"

#include "absl/status/status_macros.h"
#include "neural/torch_plugin.h"

namespace wordkin {

absl::StatusOr<bool> UsesCuda(Device device) {
  if (device != Device::kCuda) return false;
  ABSL_ASSIGN_OR_RETURN(const TorchPlugin* torch, TorchPlugin::Load());
  ABSL_RETURN_IF_ERROR(torch->CheckCuda());
  return true;
}

}  // namespace wordkin
