// `lookup`, with the output of flookup or of hfst-lookup.
#pragma once

#include <cstdint>
#include <filesystem>

#include "lookup/att_symbols.h"
#include "tools/cli/console.h"

namespace wordkin {

// The file of a transducer, and how to read it.
struct TransducerArguments {
  std::filesystem::path file;
  AttOptions att;
};

struct LookupArguments : TransducerArguments {
  bool inverse = false;
  bool weights = false;  // As hfst-lookup prints them.
  bool echo = true;
  bool unique = false;
  size_t top = SIZE_MAX;
  int threads = 0;
  std::filesystem::path compiled;  // Where to save it, in place of looking anything up.
};

Exit RunLookup(const LookupArguments& args);

}  // namespace wordkin
