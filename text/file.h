// Reading and writing whole files. Errors name the path.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"

namespace wordkin {

// All bytes of a file or a pipe, decompressed. Copies share them.
class WholeFile {
 public:
  // A mapped file that another process rewrites would crash this one. So a file is mapped only
  // where the read log watches it, and is otherwise copied into memory. With that log, a pipe can
  // be opened more than once.
  static absl::StatusOr<WholeFile> Open(const std::filesystem::path& path);
  // Also refuses UTF-16.
  static absl::StatusOr<WholeFile> OpenText(const std::filesystem::path& path);

  std::string_view bytes() const { return bytes_; }

  // Takes these bytes of a mapped file out of the process's memory until they are read again.
  void Evict(std::string_view part) const;

 private:
  static absl::StatusOr<WholeFile> Read(const std::filesystem::path& path);

  std::shared_ptr<const void> owner_;
  std::string_view bytes_;
  bool mapped_ = false;
};

// As an OutputFile.
absl::Status WriteFile(const std::filesystem::path& path, std::string_view bytes);

// The same, if the file still holds `old`; otherwise it fails with kAborted and changes nothing.
absl::Status ReplaceFile(const std::filesystem::path& path, std::string_view old,
                         std::string_view bytes);

// Puts "`place`: " before the message of a failed status.
absl::Status At(std::string_view place, const absl::Status& status);

template <class T>
absl::StatusOr<T> At(std::string_view place, absl::StatusOr<T> result) {
  if (!result.ok()) return At(place, result.status());
  return result;
}

}  // namespace wordkin
