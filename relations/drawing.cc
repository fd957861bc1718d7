#include "relations/drawing.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "hybrid/answer_json.h"
#include "text/escape.h"
#include "text/word.h"

namespace wordkin {
namespace {

// In pixels. The font is monospaced, so that a word's width is known without the font.
constexpr double kLetterWidth = 9.1;
constexpr double kNoteLetterWidth = 6.7;
constexpr double kPadding = 10;
constexpr double kBoxHeight = 42;
constexpr double kRowHeight = 72;
constexpr double kGap = 14;

std::string Note(const Lexeme& lexeme) {
  if (lexeme.parents.empty()) return "";
  return absl::StrFormat("%s, %.2f", lexeme.answer.rule, lexeme.answer.confidence);
}

// Takes the first tree from `nodes`.
Json TakeJson(const Genealogy& genealogy, std::span<const Genealogy::Node>& nodes) {
  const Lexeme& lexeme = genealogy.lexemes()[nodes.front().lexeme];
  nodes = nodes.subspan(1);
  Json json = ToJson(lexeme.answer);
  json.erase("lemma");
  json["word"] = lexeme.word;
  Json& parents = json["parents"] = Json::array();
  while (parents.size() < lexeme.parents.size()) parents.push_back(TakeJson(genealogy, nodes));
  return json;
}

std::string QuoteForDot(std::string_view text) {
  return absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}});
}

}  // namespace

std::string TreeAsText(const Genealogy& genealogy, const Tree& tree) {
  std::string text;
  std::vector<size_t> waiting;  // For each word above this one, its parents still to come.
  for (const auto& [index, depth] : tree) {
    const Lexeme& lexeme = genealogy.lexemes()[index];
    waiting.resize(depth);
    for (int level = 0; level + 1 < depth; ++level) text += waiting[level] > 0 ? "│  " : "   ";
    if (depth > 0) text += --waiting.back() > 0 ? "├─ " : "└─ ";
    absl::StrAppend(&text, lexeme.word,
                    lexeme.parents.empty() ? "" : absl::StrCat("  (", Note(lexeme), ")"), "\n");
    waiting.push_back(lexeme.parents.size());
  }
  return text;
}

std::string TreeAsJson(const Genealogy& genealogy, const Tree& tree) {
  std::span<const Genealogy::Node> nodes = tree;
  return ToLine(TakeJson(genealogy, nodes));
}

void Picture::Add(const Genealogy& genealogy, const Tree& tree) {
  std::vector<size_t> above;
  for (const auto& [index, depth] : tree) {
    const Lexeme& lexeme = genealogy.lexemes()[index];
    above.resize(depth);
    above.push_back(boxes_.size());
    boxes_.push_back({lexeme.word, Note(lexeme), depth, above[std::max(depth - 1, 0)]});
  }
}

std::string Picture::Dot() const {
  std::string text =
      "digraph tree {\n  ordering=out;\n  node [shape=box, style=rounded];\n  edge [dir=back];\n";
  for (size_t i = 0; i < boxes_.size(); ++i) {
    const Box& box = boxes_[i];
    absl::StrAppendFormat(&text, "  n%d [label=\"%s%s%s\"];\n", i, QuoteForDot(box.word),
                          box.note.empty() ? "" : "\\n", QuoteForDot(box.note));
    if (box.child != i) absl::StrAppendFormat(&text, "  n%d -> n%d;\n", box.child, i);
  }
  return text + "}\n";
}

// Each box stands in the middle of a column that is wide enough for it and for its parents'
// columns.
std::string Picture::Svg() const {
  struct Place {
    double width = 0;
    double parents = 0;  // The width of their columns together.
    double column = 0;
    double x = 0;     // Of the box's middle.
    double y = 0;     // Of its top.
    double next = 0;  // Where its next parent's column starts.
  };
  std::vector<Place> places(boxes_.size());
  for (size_t i = boxes_.size(); i-- > 0;) {
    Place& place = places[i];
    place.width = 2 * kPadding + std::max(kLetterWidth * Width(boxes_[i].word),
                                          kNoteLetterWidth * Width(boxes_[i].note));
    place.column = std::max(place.width + kGap, place.parents);
    if (boxes_[i].child != i) places[boxes_[i].child].parents += place.column;
  }
  std::string shapes;
  double width = kGap;
  double height = kGap;
  for (size_t i = 0; i < boxes_.size(); ++i) {
    const Box& box = boxes_[i];
    Place& place = places[i];
    Place& child = places[box.child];
    const double left =
        box.child == i ? kGap / 2 : std::exchange(child.next, child.next + place.column);
    place.x = left + place.column / 2;
    place.y = box.child == i ? height : child.y + kRowHeight;
    place.next = place.x - place.parents / 2;
    width = std::max(width, left + place.column + kGap / 2);
    height = std::max(height, place.y + kBoxHeight + kGap);
    if (box.child != i) {
      absl::StrAppendFormat(&shapes, "<path d=\"M%.1f %.0fv%.0fH%.1fV%.0f\"/>\n", child.x,
                            child.y + kBoxHeight, (kRowHeight - kBoxHeight) / 2, place.x, place.y);
    }
    absl::StrAppendFormat(
        &shapes, "<rect%s x=\"%.1f\" y=\"%.0f\" width=\"%.1f\" height=\"%.0f\" rx=\"6\"/>\n",
        box.note.empty() ? " class=\"root\"" : "", place.x - place.width / 2, place.y, place.width,
        kBoxHeight);
    const auto write = [&](std::string_view attributes, double below, std::string_view text) {
      absl::StrAppendFormat(&shapes, "<text%s x=\"%.1f\" y=\"%.0f\">%s</text>\n", attributes,
                            place.x, place.y + below, EscapeXml(text));
    };
    write("", box.note.empty() ? 26 : 19, box.word);
    if (!box.note.empty()) write(" class=\"note\"", 34, box.note);
  }
  return absl::StrFormat(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%1$.0f\" height=\"%2$.0f\" "
      "viewBox=\"0 0 %1$.0f %2$.0f\" font-family=\"monospace\" text-anchor=\"middle\">\n"
      "<style>path{fill:none;stroke:#667}rect{fill:#fff;stroke:#667}.root{fill:#e3f0dc}"
      "text{font-size:15px;fill:#112}.note{font-size:11px;fill:#556}</style>\n%3$s</svg>\n",
      std::ceil(width), height, shapes);
}

}  // namespace wordkin
