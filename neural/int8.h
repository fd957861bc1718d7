// The back end for processors: 8-bit matrix products on vector instructions.
#pragma once

#include <memory>

#include "neural/model.h"
#include "neural/session.h"

namespace wordkin {

// `model` must outlive the back end.
std::unique_ptr<Backend> NewInt8Backend(const Model& model);

}  // namespace wordkin
