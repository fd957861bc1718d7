// Files and pipes, compressed or not. An empty path stands for standard input or output.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "corpus/codec.h"
#include "text/output_file.h"

namespace wordkin {

// The path without the extension of a compression, and that extension.
std::pair<std::filesystem::path, std::string_view> SplitCompression(
    const std::filesystem::path& path);

// The compression is told by the first bytes.
class InputStream {
 public:
  static absl::StatusOr<std::unique_ptr<InputStream>> Open(const std::filesystem::path& path);

  InputStream(std::string name, int descriptor) : name_(std::move(name)), descriptor_(descriptor) {}
  InputStream(const InputStream&) = delete;
  InputStream& operator=(const InputStream&) = delete;
  ~InputStream();

  // Appends what has arrived, and says whether there was any. A compressed stream that stops before
  // its end is an error.
  absl::StatusOr<bool> Read(std::string& text);

  const std::string& name() const { return name_; }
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

// The compression is told by the extension.
class OutputStream {
 public:
  static absl::StatusOr<OutputStream> Open(const std::filesystem::path& path);

  absl::Status Write(std::string_view text) { return Put(text, /*last=*/false); }
  // Without it, no file appears.
  absl::Status Close();

 private:
  explicit OutputStream(OutputFile file) : file_(std::move(file)) {}

  absl::Status Put(std::string_view text, bool last);

  OutputFile file_;
  std::unique_ptr<Codec> codec_;
  std::string buffer_;
};

}  // namespace wordkin
