// OpenFst's binary files, which Pynini and Thrax use too: one transducer, or an archive (FAR).
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "lookup/net.h"

namespace wordkin {

bool IsOpenFst(std::string_view bytes);

// The transducer as AT&T text. `key` names one of an archive; it may be empty if there is only one.
// Only the vector type is read, since OpenFst may load a program's library for any other.
absl::StatusOr<std::string> OpenFstAsAtt(const std::filesystem::path& path, std::string_view bytes,
                                         const std::string& key);

// Labels are code points, so a symbol of several is spelt out. OpenFst has no label for any other
// letter, so arcs that copy one are left out.
std::string WriteOpenFst(const Net& net);
std::string WriteFar(const std::map<std::string, Net>& nets);

}  // namespace wordkin
