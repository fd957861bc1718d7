// Which files a run reads, and where each one's annotation goes.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "corpus/format.h"

namespace wordkin {

struct CorpusFiles {
  struct File {
    std::filesystem::path input;   // Empty for standard input.
    std::filesystem::path output;  // Empty unless each file has its own.
  };

  // A folder gives its files of a known format, or of `kind`, in order of their names. If there is
  // one, or if `output` is one, each file gets an output of the same name there. It fails with
  // kUnavailable if an output would serve two.
  static absl::StatusOr<CorpusFiles> List(std::span<const std::filesystem::path> inputs,
                                          const std::filesystem::path& output,
                                          std::optional<FormatOptions::Kind> kind);

  std::vector<File> files;
  bool apart = false;  // Each file has its own output.
  size_t skipped = 0;  // Other files in the folders.
};

}  // namespace wordkin
