// The compression of every input and output: gzip, bzip2, xz and zstd behind one call. Each is used
// through its own library; docs/architecture.md says why no wrapper of all four serves.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"

namespace wordkin {

// The path without the extension of a compression, and that extension.
std::pair<std::filesystem::path, std::string_view> SplitCompression(
    const std::filesystem::path& path);

class Codec {
 public:
  // Whether more bytes are needed to tell if a file that starts so is compressed.
  static bool IsUndecided(std::string_view start);
  // Null for a file that is not compressed.
  static std::unique_ptr<Codec> Decoder(std::string_view start);
  // By the extension: null for one that names no compression.
  static std::unique_ptr<Codec> Encoder(const std::filesystem::path& path);
  // Fails if it names one that cannot be written.
  static absl::Status CheckExtension(const std::filesystem::path& path);

  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  // Takes from the front of `in`, and fills from the front of `out`. `last` says that no more input
  // will come. Returns whether the compressed stream is at its end.
  virtual absl::StatusOr<bool> Step(std::string_view& in, std::span<char>& out, bool last) = 0;
};

}  // namespace wordkin
