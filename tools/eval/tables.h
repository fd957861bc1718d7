// The results of a study as tables, which each format of the report lays out in its own way.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/eval/study.h"

namespace wordkin {

struct Table {
  struct Cell {
    // The value to the digits that it deserves, or the text.
    std::string Value() const;
    // "low–high"; empty for text and for an exact number.
    std::string Range() const;

    std::optional<Interval> number;
    Figure::Unit unit = Figure::kShare;
    std::string text;
  };

  enum class Plot : std::uint8_t { kNone, kDots, kLines };

  // Adds the row and the column if they are new.
  Cell& At(const std::string& row, const std::string& column);

  std::string title;
  std::string note;
  Plot plot = Plot::kNone;  // kLines needs rows that are numbers.
  std::vector<std::string> columns;
  std::vector<std::string> rows;
  std::vector<std::vector<Cell>> cells;  // By row and column.
};

// The tables of one group of tests, or of one test.
struct Chapter {
  std::string title;
  std::string note;
  std::vector<Table> tables;
  std::vector<Chapter> parts;  // One for each test, if it has several.
};

std::vector<Chapter> MakeChapters(std::span<const TestResult> results);

// Each writes all tables.
std::string TablesAsTsv(std::span<const Chapter> chapters);
std::string TablesAsLatex(std::span<const Chapter> chapters);
// These two write only the tables of the groups.
std::string TablesAsText(std::span<const Chapter> chapters);
std::string TablesAsMarkdown(std::span<const Chapter> chapters);

}  // namespace wordkin
