// The bytes of a file or a pipe, compressed or not. Every input is opened here.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "text/codec.h"

namespace wordkin {

class InputStream {
 public:
  // An empty path is standard input. The compression is told by the first bytes.
  static absl::StatusOr<std::unique_ptr<InputStream>> Open(const std::filesystem::path& path);

  InputStream(std::string name, int descriptor) : name_(std::move(name)), descriptor_(descriptor) {}
  InputStream(const InputStream&) = delete;
  InputStream& operator=(const InputStream&) = delete;
  ~InputStream();

  // Appends what has arrived, and says whether there was any. A compressed stream that stops before
  // its end is an error.
  absl::StatusOr<bool> Read(std::string& text);

  const std::string& name() const { return name_; }
  int descriptor() const { return descriptor_; }
  bool is_compressed() const { return codec_ != nullptr; }
  std::uintmax_t bytes_read() const { return bytes_read_; }  // Before decompression.

 private:
  absl::Status Fill();

  std::string name_;
  int descriptor_;
  std::unique_ptr<Codec> codec_;
  std::string buffer_;
  std::string_view unread_;
  std::uintmax_t bytes_read_ = 0;
  bool ended_ = false;
};

}  // namespace wordkin
