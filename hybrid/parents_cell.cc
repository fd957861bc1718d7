#include "hybrid/parents_cell.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "text/counts.h"
#include "text/table.h"

namespace wordkin {
namespace {

constexpr std::string_view kJoiners = ",;+|#/";
// Round the members of a list that Python or JSON wrote.
constexpr std::string_view kListMarks = "[]()'\"";

Letters Folded(std::string_view text) { return Word::Parse(text).value_or(Word()).folded; }

std::string SeparatorsIn(std::string_view cell, std::string_view word) {
  std::string signs(kJoiners);
  if (cell.starts_with('[') || cell.starts_with('(')) signs += kListMarks;
  if (absl::StrContains(cell, '-') &&
      Folded(absl::StrReplaceAll(cell, {{"-", ""}})) == Folded(word))
    signs += '-';
  std::erase_if(signs, [&](char sign) {
    return absl::StrContains(word, sign) || !absl::StrContains(cell, sign);
  });
  return signs;
}

std::vector<std::string_view> Split(std::string_view cell, std::string_view word) {
  const std::string signs = SeparatorsIn(cell, word);
  std::vector<std::string_view> parts =
      absl::StrSplit(cell, absl::ByAnyChar(signs + " "), absl::SkipEmpty());
  const auto is_part = [&](std::string_view part) {
    return Likeness(part, word) > 0 || absl::StrContains(word, part);
  };
  if (signs.empty() || std::ranges::all_of(parts, is_part)) return parts;
  return absl::StrSplit(cell, ' ', absl::SkipEmpty());
}

bool IsNumberOrSign(std::string_view text) {
  return IsNumber(absl::StripPrefix(absl::StripSuffix(text, "%"), "-")) ||
         (text.size() == 1 && absl::ascii_ispunct(text[0]));
}

}  // namespace

absl::StatusOr<std::vector<Letters>> ParseParents(std::string_view cell, std::string_view word) {
  std::vector<Letters> parents;
  if (IsPlaceholder(cell) && !word.starts_with(cell)) return parents;
  const std::string spaced = absl::StrReplaceAll(cell, {{"\u00A0", " "}});
  for (const std::string_view text : Split(spaced, word)) {
    ABSL_ASSIGN_OR_RETURN(Word parent, Word::Parse(text));
    if (IsNumberOrSign(text) && !absl::StrContains(word, text)) {
      return absl::InvalidArgumentError(absl::StrCat("'", text, "' is no parent of '", word,
                                                     "'; write only the parents in that ",
                                                     "cell, with spaces between them"));
    }
    parents.push_back(std::move(parent.letters));
  }
  return parents;
}

double Likeness(std::string_view part, std::string_view word) {
  const Letters own = U" " + Folded(word);
  const Letters other = U" " + Folded(part);
  int shared = 0;
  for (size_t at = 0; at + 1 < other.size(); ++at)
    shared += own.find(other.substr(at, 2)) == Letters::npos ? 0 : 1;
  return shared == 0 ? 0 : shared / static_cast<double>(other.size() - 1);
}

}  // namespace wordkin
