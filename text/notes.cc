#include "text/notes.h"

namespace wordkin {
namespace {

std::function<void(Note, std::string_view)>& Listener() {
  static std::function<void(Note, std::string_view)> listener;
  return listener;
}

}  // namespace

void ListenToNotes(std::function<void(Note, std::string_view)> listener) {
  Listener() = std::move(listener);
}

void Tell(Note kind, std::string_view message) {
  if (Listener()) Listener()(kind, message);
}

}  // namespace wordkin
