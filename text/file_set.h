// Files that change together or not at all.
//
// All are first written in full under hidden names. Then a list of them appears in their folder,
// and from that moment the change has happened: if the writer is killed before it has renamed them
// all, whoever comes next does the rest.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace wordkin {

// Paths and their bytes. The paths need not all be in the set's folder.
using FileSet = std::map<std::filesystem::path, std::string>;

absl::Status WriteFileSet(const std::filesystem::path& folder, const FileSet& files);

// The same, but it fails with kAlreadyExists if one of them is there. With `alone`, so it does for
// any other file in the folder. It is no error to repeat a call that was killed.
absl::Status CreateFileSet(const std::filesystem::path& folder, const FileSet& files, bool alone);

// Finishes a change that was left half done. No other is made while the result is kept.
absl::StatusOr<std::shared_ptr<void>> HoldFileSet(const std::filesystem::path& folder);

}  // namespace wordkin
