// What the network learns from.
#pragma once

#include "neural/script.h"

namespace wordkin {

struct NetworkExample {
  Letters folded;
  Casing casing = Casing::kLower;
  int task = 0;
  Letters output;
  int word_class = -1;  // Negative where the class head has nothing to learn.
};

}  // namespace wordkin
