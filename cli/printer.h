// Answers as a table for people, or as TSV or JSON lines for programs.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "cli/commands.h"

namespace wordkin {

class Printer {
 public:
  Printer(Task task, Format format, bool header);

  // An input without answers, empty or bad, still gets a line, so that lines stay in step.
  void Add(const Cell& input, const Answers& answers);
  // What was added since the last call.
  std::string Take();

 private:
  using Row = std::array<std::string_view, 5>;

  void AddRow(const Row& row);

  Task task_;
  Format format_;
  std::string text_;
  std::vector<std::array<std::string, 5>> table_;
  std::array<size_t, 5> widths_{};
};

}  // namespace wordkin
