#include "fst/pos.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace wordkin {
namespace {

// Those of Universal Dependencies that are not our own names.
constexpr std::pair<std::string_view, std::string_view> kTags[] = {
    {"ADJ", "adjective"}, {"ADV", "adverb"}, {"PROPN", "name"},  {"NUM", "numeral"},
    {"AUX", "verb"},      {"ADP", "other"},  {"CCONJ", "other"}, {"DET", "other"},
    {"INTJ", "other"},    {"PART", "other"}, {"PRON", "other"},  {"PUNCT", "other"},
    {"SCONJ", "other"},   {"SYM", "other"},  {"X", "other"}};

}  // namespace

absl::StatusOr<PosSet> ParsePosCell(std::string_view cell) {
  PosSet set = 0;
  for (const std::string_view name :
       absl::StrSplit(cell, absl::ByAnyChar(" |"), absl::SkipEmpty())) {
    std::optional<PosSet> pos = ParsePos(name);
    if (!pos) pos = ParsePos(absl::AsciiStrToLower(name));
    for (const auto* tag = kTags; !pos && tag != std::end(kTags); ++tag) {
      if (tag->first == name) pos = ParsePos(tag->second);
    }
    if (!pos && name != "_") {
      return absl::InvalidArgumentError(absl::StrCat("'", name, "' is not a part of speech; use ",
                                                     absl::StrJoin(kPosNames, ", "),
                                                     ", or a tag of Universal Dependencies"));
    }
    set |= pos.value_or(0);
  }
  return set;
}

}  // namespace wordkin
