// Tells UTF-16 from UTF-8. Any other encoding shows as invalid UTF-8, at its first letter past
// ASCII.
#pragma once

#include "absl/status/status_macros.h"
#include "text/file.h"

namespace wordkin {

// Takes the start of a text. Without a byte order mark, ASCII has a zero in every other byte.
inline absl::Status CheckNotUtf16(std::string_view text) {
  const bool zeros = text.size() >= 4 && (text[0] == 0) != (text[1] == 0) &&
                     (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0);
  if (!zeros && !text.starts_with("\xFF\xFE") && !text.starts_with("\xFE\xFF"))
    return absl::OkStatus();
  return absl::InvalidArgumentError("this is UTF-16; save the text as UTF-8");
}

inline absl::StatusOr<MappedFile> OpenText(const std::filesystem::path& path) {
  ABSL_ASSIGN_OR_RETURN(MappedFile file, MappedFile::Open(path));
  ABSL_RETURN_IF_ERROR(At(path.string() + ":1", CheckNotUtf16(file.bytes())));
  return file;
}

}  // namespace wordkin
