#include "tools/eval/plots.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "text/escape.h"

namespace wordkin {
namespace {

constexpr double kLeft = 44;
constexpr double kRight = 750;
constexpr double kTop = 12;
constexpr double kBottom = 252;

// Okabe and Ito's colours, which the colour-blind can tell apart.
constexpr std::string_view kColours[] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                         "#d55e00", "#56b4e9", "#777777"};
constexpr std::string_view kShapes[] = {"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z",
                                        "m0-4.5l4.5 8h-9z", "m0-5l5 5-5 5-5-5z"};

std::string Mark(size_t series, double x, double y) {
  return absl::StrFormat("<path d=\"M%.1f %.1f%s\"/>", x, y, kShapes[series % std::size(kShapes)]);
}

// Where each row stands: side by side, or by the logarithm of its number.
std::vector<double> Places(const Table& table) {
  std::vector<double> places;
  for (const std::string& row : table.rows) {
    double number = 0;
    places.push_back(table.plot == Table::Plot::kLines && absl::SimpleAtod(row, &number)
                         ? std::log(number)
                         : static_cast<double>(places.size()));
  }
  const double margin = table.plot == Table::Plot::kLines ? 0.25 : 0.5;
  const double first = places.front() - margin;
  const double span = places.back() + margin - first;
  for (double& place : places) place = kLeft + (kRight - kLeft) * (place - first) / span;
  return places;
}

}  // namespace

std::string PlotOf(const Table& table) {
  if (table.plot == Table::Plot::kNone) return "";
  std::vector<size_t> columns;
  double lowest = 0.9;
  for (size_t column = 0; column < table.columns.size(); ++column) {
    for (const std::vector<Table::Cell>& row : table.cells) {
      if (!row[column].number) continue;
      if (columns.empty() || columns.back() != column) columns.push_back(column);
      lowest = std::min(lowest, row[column].number->low);
    }
  }
  const int step = lowest < 0.4 ? 20 : 10;
  const int floor = static_cast<int>(100 * lowest) / step * step;
  const auto up = [&](double share) {
    return kBottom - (kBottom - kTop) * (100 * share - floor) / (100 - floor);
  };
  std::string shapes;
  for (int percent = floor; percent <= 100; percent += step) {
    absl::StrAppendFormat(&shapes,
                          "<path class=\"grid\" d=\"M%1$g %2$.1fH%3$g\"/><text x=\"%1$g\" "
                          "dx=\"-6\" y=\"%2$.1f\" dy=\"4\" text-anchor=\"end\">%4$d</text>",
                          kLeft, up(percent / 100.0), kRight, percent);
  }
  const std::vector<double> places = Places(table);
  for (size_t row = 0; row < places.size(); ++row) {
    absl::StrAppendFormat(&shapes, "<text x=\"%.1f\" y=\"%g\" text-anchor=\"middle\">%s</text>",
                          places[row], kBottom + 20 + (places.size() > 8 && row % 2 == 1 ? 14 : 0),
                          EscapeXml(table.rows[row]));
  }
  const bool lines = table.plot == Table::Plot::kLines;
  const double gap = lines
                         ? 0
                         : std::min(16.0, 0.7 * (kRight - kLeft) /
                                              static_cast<double>(places.size() * columns.size()));
  for (size_t series = 0; series < columns.size(); ++series) {
    const double legend = kTop + 8 + 20 * static_cast<double>(series);
    absl::StrAppendFormat(
        &shapes,
        "\n<g fill=\"%1$s\" stroke=\"%1$s\">%2$s<text x=\"%3$g\" y=\"%4$g\" dy=\"4\">%5$s</text>",
        kColours[series % std::size(kColours)], Mark(series, kRight + 20, legend), kRight + 32,
        legend, EscapeXml(table.columns[columns[series]]));
    std::string points;
    for (size_t row = 0; row < places.size(); ++row) {
      const std::optional<Interval>& number = table.cells[row][columns[series]].number;
      if (!number) continue;
      const double x = places[row] + gap * (static_cast<double>(series) -
                                            static_cast<double>(columns.size() - 1) / 2);
      absl::StrAppendFormat(&shapes, "<path d=\"M%.1f %.1fV%.1f\"/>%s", x, up(number->low),
                            up(number->high), Mark(series, x, up(number->value)));
      absl::StrAppendFormat(&points, "%.1f,%.1f ", x, up(number->value));
    }
    absl::StrAppend(&shapes,
                    lines ? absl::StrCat("<polyline fill=\"none\" points=\"", points, "\"/>") : "",
                    "</g>");
  }
  return absl::StrCat(
      "<svg viewBox=\"0 0 940 296\" role=\"img\" aria-label=\"A plot of the table below\">", shapes,
      "</svg>\n");
}

}  // namespace wordkin
