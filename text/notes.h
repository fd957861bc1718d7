// What readers tell the user beside their results. The library prints nothing itself, so these go
// to whoever listens.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace wordkin {

enum class Note : std::uint8_t {
  kCaution,  // Something was ignored, or does not fit. Everyone should see it.
  kSummary,  // What a file held, for a person at a terminal.
};

// Set it before any file is read. It may be called from any thread.
void ListenToNotes(std::function<void(Note, std::string_view)> listener);

void Tell(Note kind, std::string_view message);

}  // namespace wordkin
