// A table of percentages as a picture.
#pragma once

#include <string>

#include "tools/eval/tables.h"

namespace wordkin {

// SVG, with a colour and a shape for each column. Empty if the table asks for no plot.
std::string PlotOf(const Table& table);

}  // namespace wordkin
