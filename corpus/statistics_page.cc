// The statistics as a page, with plots in inline SVG and no script.
#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "corpus/statistics.h"
#include "text/escape.h"

namespace wordkin {
namespace {

using Group = Statistics::Group;

constexpr size_t kBars = 20;
constexpr size_t kPoints = 40;

constexpr std::string_view kStyle = R"(
body{font:15px/1.5 system-ui,sans-serif;color:#1d2430;max-width:920px;margin:2em auto;padding:0 1em}
h2{margin-top:1.8em}svg{width:100%;font-size:12px}text{fill:#1d2430}line{stroke:#d5d9e0}
rect,circle{fill:#3a76b0}.compound{fill:#d9822b}
table{border-collapse:collapse;width:100%;font-size:13px;font-variant-numeric:tabular-nums}
th,td{padding:.2em .6em;border-bottom:1px solid #e3e6eb;text-align:left}summary{cursor:pointer})";

std::string Bars(std::span<const Group> groups) {
  groups = groups.first(std::min(groups.size(), kBars));
  std::string shapes;
  int y = 0;
  for (const Group& group : groups) {
    const double width =
        640.0 * static_cast<double>(group.types) / static_cast<double>(groups[0].types);
    absl::StrAppendFormat(
        &shapes,
        "<text x=\"190\" y=\"%1$d\" text-anchor=\"end\">%2$s</text>"
        "<rect class=\"%3$s\" x=\"198\" y=\"%4$d\" width=\"%5$.1f\" height=\"15\"/>"
        "<text x=\"%6$.1f\" y=\"%1$d\">%7$d</text>\n",
        y + 12, EscapeXml(group.name), group.word_class, y, width, 204 + width, group.types);
    y += 20;
  }
  return absl::StrFormat("<svg viewBox=\"0 0 900 %d\" role=\"img\">\n%s</svg>\n", y, shapes);
}

// A point gets its name unless that would cover the name of a larger rule.
std::string Scatter(std::span<const Group> rules) {
  rules = rules.first(std::min(rules.size(), kPoints));
  size_t most = 10;
  double highest = 0.001;
  for (const Group& rule : rules) {
    most = std::max(most, rule.tokens);
    highest = std::max(highest, rule.Potential());
  }
  const auto across = [&](size_t tokens) { return 60 + 720 * std::log(tokens) / std::log(most); };
  const auto up = [&](double potential) { return 350 - 330 * potential / highest; };
  std::string shapes = "<text x=\"420\" y=\"392\">tokens</text>\n";
  for (size_t tokens = 1; tokens <= most; tokens *= 10) {
    absl::StrAppendFormat(&shapes,
                          "<line x1=\"%1$.1f\" x2=\"%1$.1f\" y1=\"10\" y2=\"356\"/>"
                          "<text x=\"%1$.1f\" y=\"372\" text-anchor=\"middle\">%2$d</text>\n",
                          across(tokens), tokens);
  }
  for (int step = 0; step <= 4; ++step) {
    const double potential = highest * step / 4;
    absl::StrAppendFormat(
        &shapes,
        "<line x1=\"54\" x2=\"800\" y1=\"%1$.1f\" y2=\"%1$.1f\"/>"
        "<text x=\"48\" y=\"%1$.1f\" dy=\"4\" text-anchor=\"end\">%2$.2g</text>\n",
        up(potential), potential);
  }
  std::vector<std::pair<double, double>> named;
  for (const Group& rule : rules) {
    const double x = across(rule.tokens), y = up(rule.Potential());
    const std::string name = EscapeXml(rule.name);
    absl::StrAppendFormat(
        &shapes,
        "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"4\"><title>%s</title></circle>\n",
        rule.word_class, x, y, name);
    const auto covers = [&](const auto& other) {
      return std::abs(other.first - x) < 90 && std::abs(other.second - y) < 13;
    };
    if (std::ranges::any_of(named, covers)) continue;
    named.emplace_back(x, y);
    absl::StrAppendFormat(&shapes, "<text x=\"%.1f\" y=\"%.1f\">%s</text>\n", x + 7, y + 4, name);
  }
  return absl::StrFormat("<svg viewBox=\"0 0 900 400\" role=\"img\">\n%s</svg>\n", shapes);
}

std::string Folded(std::string_view summary, const Statistics::Table& table) {
  std::string html = absl::StrCat("<details><summary>", summary, "</summary><table>\n");
  for (const auto& row : table) {
    html += "<tr>";
    for (const std::string& cell : row) {
      absl::StrAppendFormat(&html, "<%1$s>%2$s</%1$s>", &row == table.data() ? "th" : "td",
                            EscapeXml(cell));
    }
    html += "</tr>\n";
  }
  return html + "</table></details>\n";
}

}  // namespace

std::string Statistics::Page(std::string_view title) const {
  std::vector<Group> forming = rules;
  std::erase_if(forming, [](const Group& rule) {
    return rule.word_class == kClassNames[Index(WordClass::kUnmotivated)];
  });
  return absl::StrCat(
      absl::StrFormat("<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">"
                      "<meta name=\"viewport\" content=\"width=device-width\">\n"
                      "<title>Word formation in %1$s</title><style>%2$s</style>\n<h1>Word "
                      "formation in %1$s</h1>\n"
                      "<p>%3$d analysed tokens of %4$d types, of which %5$d occur once.</p>\n",
                      EscapeXml(title), kStyle, all.tokens, all.types, all.hapaxes),
      "<h2>Rules with the most types</h2>\n<p>Compounds are orange, derivatives blue.</p>\n",
      Bars(forming), Folded("All rules", RuleTable()),
      "<h2>Productivity</h2>\n<p>Baayen's P: a rule's hapaxes over its tokens. It falls as a "
      "sample grows, "
      "so compare rules with about as many tokens.</p>\n",
      Scatter(forming), "<h2>Families with the most types</h2>\n", Bars(families),
      Folded("The families with their most frequent words", FamilyTable()), "</html>\n");
}

}  // namespace wordkin
