#include "tools/gold/gold.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "hybrid/parents_cell.h"
#include "text/file.h"
#include "text/hash.h"
#include "text/notes.h"
#include "text/table.h"
#include "text/word.h"
#include "tools/gold/foreign_gold.h"

namespace wordkin {
namespace {

// Input, answer, the class or the slot, and three more.
constexpr Column kRetrieveColumns[] = {{"word"},          {"parents"},        {"class", false},
                                       {"source", false}, {"verdict", false}, {"tokens", false}};
constexpr Column kDeriveColumns[] = {{"base"},          {"word"},           {"slot"},
                                     {"source", false}, {"verdict", false}, {"tokens", false}};

absl::StatusOr<double> ParseTokens(std::string_view cell) {
  int tokens = 1;
  if (cell.empty() || (absl::SimpleAtoi(absl::StripSuffix(cell, ".0"), &tokens) && tokens > 0))
    return tokens;
  return absl::InvalidArgumentError(absl::StrCat(
      "'tokens' must be a whole number above 0, in digits alone, and not '", cell, "'"));
}

class Reader {
 public:
  explicit Reader(Gold& gold) : gold_(gold) {}

  absl::Status Add(const Row& row) {
    const bool derive = gold_.task == Task::kDerive;
    ABSL_ASSIGN_OR_RETURN(const std::string input, NormalizeCell(row[0]));
    ABSL_ASSIGN_OR_RETURN(const std::string answer, NormalizeCell(row[1]));
    ABSL_ASSIGN_OR_RETURN(const double tokens, ParseTokens(row[5]));
    const GoldItem fresh{input, derive ? absl::AsciiStrToUpper(row[2]) : "", row.line,
                         std::string(row[3]), tokens};
    ABSL_ASSIGN_OR_RETURN(const WordClass word_class,
                          derive ? WordClass::kDerivative : ParseClass(row[2], input, answer));
    ABSL_ASSIGN_OR_RETURN(const bool wrong, IsWrong(row[4]));
    GoldItem& item = wrong ? gold_.wrong.emplace_back(fresh) : Find(fresh);
    if (item.tokens != tokens && !row[5].empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat("line ", item.line, " gives '", input, "' another number of tokens"));
    }
    item.answers.push_back(answer);
    item.classes.push_back(word_class);
    absl::StrAppend(&item.rows, row.text, "\n");
    return absl::OkStatus();
  }

  // Of one of our own tables, where people write parents in many ways.
  absl::Status AddOwn(const Row& row) {
    if (gold_.task == Task::kDerive || row[1] == row[0]) return Add(row);
    ABSL_ASSIGN_OR_RETURN(const std::vector<Letters> parents, ParseParents(row[1], row[0]));
    if (parents.empty()) return absl::InvalidArgumentError("the cell 'parents' has no parent");
    std::string spaced;
    for (const Letters& parent : parents) absl::StrAppend(&spaced, ToUtf8(parent), " ");
    return Add({{{row[0], spaced, row[2], row[3], row[4], row[5]}}, row.text, row.line});
  }

 private:
  GoldItem& Find(const GoldItem& fresh) {
    const auto [place, added] = places_.try_emplace({fresh.input, fresh.slot}, gold_.items.size());
    return added ? gold_.items.emplace_back(fresh) : gold_.items[place->second];
  }

  Gold& gold_;
  absl::flat_hash_map<std::pair<std::string, std::string>, size_t> places_;
};

absl::Status ReadItems(std::string_view text, Gold& gold) {
  Reader reader(gold);
  for (const Task task : {Task::kDerive, Task::kRetrieve}) {
    const auto& columns = task == Task::kDerive ? kDeriveColumns : kRetrieveColumns;
    const std::optional<Header> header = Header::Find(text, columns);
    if (!header) continue;
    gold.task = task;
    gold.header = header->text;
    return ReadTable(gold.path.string(), *header, columns,
                     [&](const Row& row) { return reader.AddOwn(row); });
  }
  if (const std::optional<ForeignFormat> format = FindForeignFormat(text)) {
    gold.header = "word\tparents";
    return ReadForeignGold(
        *format, text, gold.path.string(),
        [&](std::string_view word, std::string_view parents, int line) {
          return reader.Add({{{word, parents}}, absl::StrCat(word, "\t", parents), line});
        });
  }
  return absl::InvalidArgumentError(absl::StrCat(
      gold.path.string(), ":1: expected UTF-8 text with a header naming word and parents, ",
      "or base, slot and word, below nothing but a title; or the rows of UniMorph, MorphyNet or "
      "DeriNet"));
}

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

std::vector<Letters> GoldItem::Words(std::string_view answer) const {
  std::vector<Letters> words;
  for (const std::string_view word :
       absl::StrSplit(answer, slot.empty() && answer != input ? ' ' : '\n')) {
    words.push_back(DecodeUtf8(word).value_or(Letters()));
  }
  return words;
}

std::vector<Letters> GoldItem::FoldedWords(std::string_view answer) const {
  std::vector<Letters> words = Words(answer);
  for (Letters& word : words) word = Fold(word);
  return words;
}

std::vector<Cell> CellsOf(std::span<const GoldItem> items) {
  std::vector<Cell> cells;
  for (const GoldItem& item : items) cells.push_back({item.input, item.slot});
  return cells;
}

bool Gold::Recognizes(std::string_view text) {
  return Header::Find(text, kDeriveColumns) || Header::Find(text, kRetrieveColumns) ||
         FindForeignFormat(text);
}

absl::StatusOr<Gold> Gold::Read(const std::filesystem::path& path, bool may_be_empty) {
  ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::OpenText(path));
  Gold gold{path};
  ABSL_RETURN_IF_ERROR(ReadItems(file.bytes(), gold));
  if (gold.items.empty() && !may_be_empty) {
    return absl::InvalidArgumentError(absl::StrCat(path.string(), ": the file has no rows"));
  }
  return gold;
}

void Gold::KeepSample(size_t count, std::uint64_t seed) {
  if (count >= items.size()) return;
  const auto lot = [&](const GoldItem& item) {
    return Hash(seed, std::string_view(item.input), std::string_view(item.slot));
  };
  std::vector<std::uint64_t> lots;
  for (const GoldItem& item : items) lots.push_back(lot(item));
  std::ranges::sort(lots);
  std::erase_if(items, [&](const GoldItem& item) { return lot(item) >= lots[count]; });
}

void Gold::TellOfWrongRows() const {
  if (wrong.empty()) return;
  Tell(Note::kCaution, absl::StrCat(PlaceOf(wrong[0]), ": rows whose verdict is wrong serve only ",
                                    "`grammar test`, and are ignored: ", wrong.size()));
}

std::string Gold::Text() const {
  std::string text = header + '\n';
  for (const auto* list : {&items, &wrong}) {
    for (const GoldItem& item : *list) text += item.rows;
  }
  return text;
}

}  // namespace wordkin
