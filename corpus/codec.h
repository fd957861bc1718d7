// gzip, xz and zstd behind one call. Each is used through its own library, which notices a wrong
// checksum and a missing end.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"

namespace wordkin {

class Codec {
 public:
  struct Kind {
    std::string_view extension;
    std::string_view magic;
    std::unique_ptr<Codec> (*make)(bool compresses);
  };

  static const std::array<Kind, 3> kKinds;

  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  // Takes from the front of `in`, and fills from the front of `out`. `last` says that no more input
  // will come. Returns whether the compressed stream is at its end.
  virtual absl::StatusOr<bool> Step(std::string_view& in, std::span<char>& out, bool last) = 0;
};

}  // namespace wordkin
