// `retrieve` and `derive`. An input without answers, empty or bad, still gets a line, so that lines
// stay in step.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "tools/cli/engines.h"
#include "tools/cli/rows.h"

namespace wordkin {

// What `retrieve` prints of an analysis.
enum class Show : std::uint8_t { kParents, kRoots, kParts };
inline constexpr std::array<std::string_view, 3> kShowNames = {"parents", "roots", "parts"};

// For a command that prints rows about each of its words.
struct RowArguments : EngineArguments {
  Rows MakeRows(std::initializer_list<std::string_view> header) const {
    return {style, language == kAuto, header};
  }

  RowStyle style;
  std::vector<std::string> words;
};

struct QueryArguments : RowArguments {
  Task task = Task::kRetrieve;
  std::string slot;
  Show show = Show::kParents;
  std::vector<std::string> systems;  // At most one. A file answers in the engine's place.
};

Exit RunQueries(const QueryArguments& given);

}  // namespace wordkin
