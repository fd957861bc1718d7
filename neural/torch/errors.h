// Turns LibTorch's exceptions, as for a GPU that is out of memory, into statuses.
#pragma once

#include <c10/util/Exception.h>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace wordkin {

// `work` returns an absl::Status or StatusOr.
auto Catching(const auto& work) -> decltype(work()) {
  try {
    return work();
  } catch (const c10::Error& error) {
    return absl::InternalError(absl::StrCat("LibTorch: ", error.what_without_backtrace()));
  }
}

}  // namespace wordkin
