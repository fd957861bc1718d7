// Writes a net for other toolkits. docs/lookup.md shows how each reads it.
#pragma once

#include <string>

#include "lookup/net.h"

namespace wordkin {

// foma's dialect has no weights.
std::string WriteAtt(const Net& net, Dialect dialect);

}  // namespace wordkin
