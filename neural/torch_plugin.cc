#include "neural/torch_plugin.h"

#include <dlfcn.h>

#include "absl/strings/str_cat.h"

namespace wordkin {

absl::StatusOr<const TorchPlugin*> TorchPlugin::Load() {
  // The program's run path leads to the plugin, which stays loaded.
  void* library = dlopen("libwordkin_torch.so", RTLD_LAZY | RTLD_LOCAL);
  void* entry = library == nullptr ? nullptr : dlsym(library, "WordkinTorchPlugin");
  if (entry == nullptr) {
    return absl::UnavailableError(absl::StrCat(
        "cannot load the LibTorch plugin, which a checkout or the conda package has: ", dlerror()));
  }
  return reinterpret_cast<const TorchPlugin* (*)()>(entry)();
}

}  // namespace wordkin
