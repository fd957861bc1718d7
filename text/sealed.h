// The envelope of a compiled file: eight bytes that name its kind, a section with its version and
// the checksum of the rest, and then that rest.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "text/file.h"

namespace wordkin {

// XXH3, in 64 bits.
std::uint64_t Checksum(std::string_view bytes);
std::string InHex(std::uint64_t checksum);

struct Seal {
  struct Content {
    std::uint64_t version = 0;
    std::uint64_t checksum = 0;
    std::string_view body;
  };

  std::string Close(std::string_view body) const;
  // Leaves little of the file in this process's memory, however large it is.
  absl::StatusOr<Content> Open(const WholeFile& file) const;
  // Names the file in an error from reading it, with the remedy if it is damaged.
  absl::Status Explain(const std::filesystem::path& path, const absl::Status& status) const;

  std::string_view magic;
  std::string_view noun;  // For errors.
  std::uint64_t version;  // The latest. All earlier ones open too.
};

}  // namespace wordkin
