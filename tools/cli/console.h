// Messages and the exit status. Results go to standard output, everything else to standard error.
#pragma once

#include <cstdint>
#include <string_view>

#include "absl/status/status.h"

namespace wordkin {

enum Exit : std::uint8_t { kDone = 0, kBadData = 1, kBadUsage = 2 };

// Writes a line to standard error.
void Say(std::string_view message);
// Prints a failed status and returns `exit`; returns kDone for a good one. kUnavailable means that
// the command asks for what cannot be had, which is bad usage.
Exit Report(const absl::Status& status, Exit exit = kBadData);
// From now on, says each note of the readers once.
void SayNotes();

}  // namespace wordkin
