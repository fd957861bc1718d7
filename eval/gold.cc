#include "eval/gold.h"

#include <algorithm>
#include <map>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "text/file.h"
#include "text/table.h"
#include "text/word.h"

namespace wordkin {
namespace {

// Input, answer, and a third column.
constexpr Column kRetrieveColumns[] = {{"word"}, {"parents"}, {"class", false}};
constexpr Column kDeriveColumns[] = {{"base"}, {"word"}, {"slot"}};

}  // namespace

absl::StatusOr<std::string> NormalizeCell(std::string_view text) {
  ABSL_ASSIGN_OR_RETURN(Word word, Word::Parse(text));
  if (word.letters.empty()) return absl::InvalidArgumentError("a word is empty");
  std::ranges::replace_if(word.letters, IsSpace, ' ');
  return absl::StrJoin(absl::StrSplit(ToUtf8(word.letters), ' ', absl::SkipEmpty()), " ");
}

absl::StatusOr<WordClass> ParseClass(std::string_view cell, std::string_view word,
                                  std::string_view parents) {
  if (cell.empty()) {
    if (parents == word) return WordClass::kUnmotivated;
    return ClassByParents(1 + std::ranges::count(parents, ' '));
  }
  const auto* name = std::ranges::find(kClassNames, absl::AsciiStrToLower(cell));
  if (name != kClassNames.end()) return static_cast<WordClass>(name - kClassNames.begin());
  return absl::InvalidArgumentError(
      absl::StrCat("'", cell, "' is not a class; use ", absl::StrJoin(kClassNames, ", ")));
}

absl::StatusOr<Gold> Gold::Read(const std::filesystem::path& path) {
  ABSL_ASSIGN_OR_RETURN(const MappedFile file, MappedFile::Open(path));
  const bool derive = HasHeader(file.bytes(), kDeriveColumns);
  if (!derive && !HasHeader(file.bytes(), kRetrieveColumns)) {
    return absl::InvalidArgumentError(absl::StrCat(
        path.string(), ":1: expected UTF-8 text with a header naming word and parents, ",
        "or base, slot and word"));
  }
  Gold gold{path, derive ? Task::kDerive : Task::kRetrieve};
  std::map<std::pair<std::string, std::string>, size_t> places;
  const auto add_row = [&](Row row, int line) -> absl::Status {
    ABSL_ASSIGN_OR_RETURN(const std::string input, NormalizeCell(row[0]));
    ABSL_ASSIGN_OR_RETURN(const std::string answer, NormalizeCell(row[1]));
    const std::string slot = derive ? absl::AsciiStrToUpper(row[2]) : "";
    ABSL_ASSIGN_OR_RETURN(const WordClass word_class,
                          derive ? WordClass::kDerivative : ParseClass(row[2], input, answer));
    const auto [place, added] = places.try_emplace({input, slot}, gold.items.size());
    if (added) gold.items.push_back({input, slot, line});
    gold.items[place->second].answers.push_back(answer);
    gold.items[place->second].classes.push_back(word_class);
    return absl::OkStatus();
  };
  ABSL_RETURN_IF_ERROR(ReadTable(path, derive ? kDeriveColumns : kRetrieveColumns, add_row));
  if (gold.items.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(path.string(), ": the file has no rows"));
  }
  return gold;
}

}  // namespace wordkin
