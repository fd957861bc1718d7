#include "hybrid/core/core_file.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "fst/syntax.h"
#include "hybrid/parents_cell.h"
#include "text/table.h"

namespace wordkin {
namespace {

enum Cells : std::uint8_t {
  kWord,
  kParents,
  kPos,
  kAffix,
  kSlot,
  kAlso,
  kIrregular,
  kSense,
  kParentSense
};
constexpr Column kColumns[] = {{"word"},
                               {"parents"},
                               {"pos", false},
                               {"affix", false},
                               {"slot", false},
                               {"also", false},
                               {"irregular", false},
                               {"sense", false},
                               {"parent_sense", false}};

absl::StatusOr<CoreEntry::Analysis> ParseAnalysis(std::string_view cell, std::string_view word,
                                                  const Letters& letters) {
  if (cell == word) return CoreEntry::Analysis();
  ABSL_ASSIGN_OR_RETURN(CoreEntry::Analysis parents, ParseParents(cell, word));
  if (parents.empty() || parents.size() > kMaxParents) {
    return absl::InvalidArgumentError(absl::StrCat("'", word, "' needs from 1 to ", kMaxParents,
                                                   " parents; an unmotivated word is its own"));
  }
  if (parents.size() == 1 && parents[0] == letters) parents.clear();
  return parents;
}

absl::StatusOr<CoreEntry> ParseEntry(const Row& row) {
  // Spreadsheets and R fill empty cells.
  const auto optional = [&](Cells cell) { return IsPlaceholder(row[cell]) ? "" : row[cell]; };
  ABSL_ASSIGN_OR_RETURN(Word word, Word::Parse(row[kWord]));
  if (word.letters.empty()) return absl::InvalidArgumentError("a word is empty");
  CoreEntry entry{.word = std::move(word.letters),
                  .affix = std::string(row[kAffix] == "0" ? "0" : optional(kAffix)),
                  .slot = absl::AsciiStrToUpper(optional(kSlot)),
                  .sense = std::string(optional(kSense)),
                  .parent_senses = absl::StrSplit(optional(kParentSense), ' ', absl::SkipEmpty()),
                  .line = row.line};
  ABSL_ASSIGN_OR_RETURN(entry.pos, ParsePosCell(optional(kPos)));
  ABSL_ASSIGN_OR_RETURN(entry.parents, ParseAnalysis(row[kParents], row[kWord], entry.word));
  const std::string_view also = row[kAlso] == row[kWord] ? row[kAlso] : optional(kAlso);
  for (const std::string_view cell : absl::StrSplit(also, '|', absl::SkipWhitespace())) {
    ABSL_ASSIGN_OR_RETURN(entry.alternatives.emplace_back(),
                          ParseAnalysis(absl::StripAsciiWhitespace(cell), row[kWord], entry.word));
  }
  if (optional(kIrregular).empty() || absl::SimpleAtob(row[kIrregular], &entry.irregular))
    return entry;
  return absl::InvalidArgumentError(
      absl::StrCat("'irregular' is yes, no or empty, and not '", row[kIrregular], "'"));
}

void NumberHomographs(std::span<CoreEntry> entries) {
  int count = 0;
  for (CoreEntry& entry : entries) {
    const auto first = std::ranges::find_if(entries, [&](const CoreEntry& each) {
      return each.parents == entry.parents && each.sense == entry.sense;
    });
    entry.homograph = &*first == &entry ? count++ : first->homograph;
  }
}

}  // namespace

absl::StatusOr<CoreFile> CoreFile::Parse(std::string_view source, std::string_view text) {
  const std::optional<Header> header = Header::Find(text, kColumns);
  if (!header) {
    return absl::InvalidArgumentError(
        absl::StrCat(source, ":1: a core needs a header that names word and parents"));
  }
  CoreFile file;
  ABSL_RETURN_IF_ERROR(ReadTable(source, *header, kColumns, [&](const Row& row) -> absl::Status {
    ABSL_ASSIGN_OR_RETURN(file.entries_.emplace_back(), ParseEntry(row));
    if (++file.places_[file.entries_.back().word].second <= kMaxHomographs) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat("'", row[kWord], "' has more than ", kMaxHomographs, " rows"));
  }));
  std::ranges::stable_sort(file.entries_, {}, &CoreEntry::word);
  for (size_t next = 0; next < file.entries_.size();) {
    auto& [begin, size] = file.places_[file.entries_[next].word];
    begin = std::exchange(next, next + size);
    NumberHomographs(std::span(file.entries_).subspan(begin, size));
  }
  return file;
}

std::span<const CoreEntry> CoreFile::Find(const Letters& word) const {
  const auto place = places_.find(word);
  if (place == places_.end()) return {};
  return entries().subspan(place->second.first, place->second.second);
}

std::vector<const CoreEntry*> CoreFile::Meant(const CoreEntry& child, const Letters& parent) const {
  std::vector<const CoreEntry*> all;
  std::vector<const CoreEntry*> named;
  for (const CoreEntry& entry : Find(parent)) {
    all.push_back(&entry);
    const auto names_it = [&](const std::string& label) { return Names(label, entry); };
    if (std::ranges::any_of(child.parent_senses, names_it)) named.push_back(&entry);
  }
  return named.empty() ? all : named;
}

bool Names(std::string_view label, const CoreEntry& entry) {
  return label == entry.sense || (ParsePos(label).value_or(0) & entry.pos) != 0;
}

}  // namespace wordkin
