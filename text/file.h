// Reading and writing whole files. Errors name the path.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"

namespace wordkin {

// A regular file mapped read-only. Copies share the mapping.
class MappedFile {
 public:
  static absl::StatusOr<MappedFile> Open(const std::filesystem::path& path);

  std::string_view bytes() const { return {data_.get(), size_}; }

  // Takes these bytes out of the process's memory until they are read again.
  void Evict(std::string_view part) const;

 private:
  std::shared_ptr<const char> data_;
  size_t size_ = 0;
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
