// The files that one command reads, so that it replaces none of them, and notices when another
// process rewrites one that it has mapped. Only the program `wordkin` keeps this log.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "absl/status/status.h"

namespace wordkin {

// Until then, the calls below do nothing.
void StartReadLog();
bool IsReadLogStarted();

// Every reader does this. A file that will be read later can be logged ahead. An empty path is
// standard input.
void LogRead(const std::filesystem::path& path);
// Whatever links lead to the file.
bool WasRead(const std::filesystem::path& path);

// The file is watched for as long as the result is kept.
std::shared_ptr<void> WatchMapped(int descriptor, const std::string& name);
// Fails if a watched file was written to. Nothing that was computed from it can then be trusted.
absl::Status CheckMappedFiles();

}  // namespace wordkin
