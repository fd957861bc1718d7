// Serves the studio to a browser on this machine, and to nothing else.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "tools/workbench/project.h"

namespace wordkin {

inline constexpr size_t kMaxRequestBytes = size_t{8} << 20;

// Port 0 is any that is free. `ready` gets the page's address, which holds the key that each
// request must show. Returns only if it fails.
absl::Status ServeStudio(Project project, int port,
                         absl::FunctionRef<absl::Status(const std::string&)> ready);

}  // namespace wordkin
