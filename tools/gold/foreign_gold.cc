#include "tools/gold/foreign_gold.h"

#include <algorithm>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "text/file.h"
#include "text/lines.h"
#include "text/notes.h"
#include "text/table.h"

namespace wordkin {
namespace {

using Cells = std::vector<std::string_view>;

// By ForeignFormat.
constexpr std::string_view kRows[] = {
    "UniMorph's base, word, POS:POS and affix",
    "MorphyNet's base, word, POS, POS, affix and prefix or suffix", "DeriNet's ten columns"};
enum DeriNetColumn : std::uint8_t {
  kId = 0,
  kLemma = 2,
  kParent = 6,
  kRelation = 7,
  kMisc = 9,
  kColumns = 10
};

Cells Split(std::string_view row) { return absl::StrSplit(row, absl::MaxSplits('\t', kColumns)); }

std::optional<ForeignFormat> FormatOf(const Cells& cells) {
  if (cells.size() == kColumns && absl::StrContains(cells[kId], '.') &&
      cells[kId].find_first_not_of("0123456789.") == std::string_view::npos) {
    return ForeignFormat::kDeriNet;
  }
  if (cells.size() == 6 && (cells[5] == "prefix" || cells[5] == "suffix"))
    return ForeignFormat::kMorphyNet;
  if (cells.size() == 4 && absl::StrContains(cells[2], ':')) return ForeignFormat::kUniMorph;
  return std::nullopt;
}

// Visits the rows from the first one of the format on.
absl::Status ForEachRow(ForeignFormat format, std::string_view text, std::string_view source,
                        absl::FunctionRef<absl::Status(const Cells&, int line)> visit) {
  text = StripByteOrderMark(text);
  bool started = false;
  for (int line = 1; !text.empty(); ++line) {
    const std::string_view row = TakeLine(text);
    const Cells cells = Split(row);
    const bool fits = FormatOf(cells) == format;
    const std::string_view bare = absl::StripAsciiWhitespace(row);
    const bool comment = format == ForeignFormat::kDeriNet && bare.starts_with('#');
    if (bare.empty() || comment) continue;
    if (!started && !fits) {
      Tell(Note::kCaution, absl::StrCat(source, ":", line, ": the line is taken for a title"));
      continue;
    }
    started = true;
    const absl::Status status =
        fits ? visit(cells, line)
             : absl::InvalidArgumentError(absl::StrCat(
                   "expected ", kRows[static_cast<size_t>(format)], ", with tabs between them"));
    if (!status.ok()) return At(absl::StrCat(source, ":", line), status);
  }
  return absl::OkStatus();
}

// The IDs of a lexeme's parents: its sources, or its main parent, or itself.
Cells DeriNetParents(const Cells& cells) {
  for (std::string_view feature : absl::StrSplit(cells[kRelation], '&')) {
    if (absl::ConsumePrefix(&feature, "Sources=")) return absl::StrSplit(feature, ',');
  }
  return {cells[cells[kParent].empty() ? kId : kParent]};
}

}  // namespace

std::optional<ForeignFormat> FindForeignFormat(std::string_view text) {
  text = StripByteOrderMark(text);
  for (int line = 0; line <= kMaxTitleLines && !text.empty(); ++line) {
    if (const auto format = FormatOf(Split(TakeLine(text)))) return format;
  }
  return std::nullopt;
}

absl::Status ReadForeignGold(
    ForeignFormat format, std::string_view text, std::string_view source,
    absl::FunctionRef<absl::Status(std::string_view word, std::string_view parents, int line)>
        visit) {
  size_t left_out = 0;
  int first_left_out = 0;
  const auto leave_out = [&](int line) {
    if (left_out++ == 0) first_left_out = line;
    return absl::OkStatus();
  };
  const absl::Cleanup tell = [&] {
    if (left_out == 0) return;
    Tell(Note::kCaution,
         absl::StrCat(source, ":", first_left_out, ": rows left out from here on: ", left_out,
                      "; they are variants or unlinked compounds, or have a parent that has a ",
                      "space or is spelt like its word"));
  };
  const auto add = [&](std::string_view word, const Cells& parents, int line) {
    const auto unfit = [&](std::string_view parent) {
      return parent == word || absl::StrContains(parent, ' ');
    };
    return std::ranges::any_of(parents, unfit) ? leave_out(line)
                                               : visit(word, absl::StrJoin(parents, " "), line);
  };
  if (format != ForeignFormat::kDeriNet) {
    return ForEachRow(format, text, source, [&](const Cells& cells, int line) {
      return add(cells[1], {cells[0]}, line);
    });
  }
  absl::flat_hash_map<std::string_view, std::string_view> lemmas;
  ABSL_RETURN_IF_ERROR(ForEachRow(format, text, source, [&](const Cells& cells, int) {
    lemmas[cells[kId]] = cells[kLemma];
    return absl::OkStatus();
  }));
  return ForEachRow(format, text, source, [&](const Cells& cells, int line) {
    Cells parents = DeriNetParents(cells);
    const bool root = parents[0] == cells[kId];
    // A variant is no new word, and many a compound is marked as one but not yet linked.
    if (absl::StrContains(cells[kRelation], "Type=Variant") ||
        (root && absl::StrContains(absl::StrReplaceAll(cells[kMisc], {{" ", ""}}),
                                   R"("is_compound":true)"))) {
      return leave_out(line);
    }
    if (root) return visit(cells[kLemma], cells[kLemma], line);
    for (std::string_view& parent : parents) {
      const auto lemma = lemmas.find(parent);
      if (lemma == lemmas.end()) {
        return absl::InvalidArgumentError(absl::StrCat("no lexeme has the ID '", parent, "'"));
      }
      parent = lemma->second;
    }
    return add(cells[kLemma], parents, line);
  });
}

}  // namespace wordkin
