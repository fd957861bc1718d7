#include "corpus/columns.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "text/notes.h"
#include "text/table.h"

namespace wordkin {
namespace {

size_t Choose(std::span<const std::string> names, std::string_view wanted, const Column& usual) {
  const size_t named = FindColumn(names, wanted.empty() ? usual : Column{wanted});
  size_t number = 0;
  if (named != SIZE_MAX || !absl::SimpleAtoi(wanted, &number) || number > names.size())
    return named;
  return number - 1;
}

}  // namespace

absl::StatusOr<TokenColumns> TokenColumns::Find(std::span<const std::string> names,
                                                const FormatOptions& options) {
  const TokenColumns columns{Choose(names, options.word_column, {"word", false, {"form", "token"}}),
                             Choose(names, options.lemma_column, {"lemma"}),
                             Choose(names, options.pos_column, {"upos", false, {"pos", "tag"}})};
  for (const auto& [column, name] : {std::pair(columns.word, options.word_column),
                                     {columns.lemma, options.lemma_column},
                                     {columns.pos, options.pos_column}}) {
    if (column == SIZE_MAX && !name.empty()) {
      return absl::InvalidArgumentError(absl::StrCat("there is no column '", name, "'"));
    }
  }
  return columns;
}

void OurColumnsFinder::Add(std::span<const std::string_view> cells) {
  columns_.resize(std::max(columns_.size(), cells.size()));
  for (size_t i = 2; i < cells.size(); ++i) {
    if (cells[i] == filler_ && cells[i - 1] == filler_) continue;
    Evidence& column = columns_[i];
    column.foreign |= std::ranges::count(kClassNames, cells[i]) == 0;
    const bool compound = cells[i] == kClassNames[Index(WordClass::kCompound)];
    ++(compound == absl::StrContains(cells[i - 1], ' ') ? column.fitting : column.unfit);
  }
}

std::vector<std::string> OurColumnsFinder::Names() {
  std::vector<std::string> names(columns_.size());
  for (size_t i = names.size(); i-- > 0;) {
    // A word with a space in it does not fit, but few have one.
    if (columns_[i].foreign || columns_[i].fitting <= 10 * columns_[i].unfit) continue;
    const std::array<std::string_view, 2> ours = absl::StrSplit(kOurColumns, '\t');
    std::ranges::copy(ours, &names[i - 1]);
    Tell(Note::kCaution, absl::StrCat("the columns ", i, " and ", i + 1, " are taken for the ",
                                      "parents and classes of an earlier run"));
    classes_ = i;
    break;
  }
  return names;
}

absl::Status OurColumnsFinder::Check(std::span<const std::string_view> cells) const {
  if (classes_ >= cells.size() || cells[classes_] == filler_ ||
      std::ranges::count(kClassNames, cells[classes_]) > 0) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "'", cells[classes_], "' would be lost: in earlier lines, its column holds our classes"));
}

AddedColumns::AddedColumns(std::span<const std::string> names, std::string_view ours,
                           char separator, std::string_view filler)
    : width_(names.size()), separator_(1, separator), filler_(filler) {
  size_t next = width_;
  for (const std::string_view name : absl::StrSplit(ours, '\t')) {
    const size_t place = FindColumn(names, {name});
    renews_ |= place != SIZE_MAX;
    places_.push_back(place == SIZE_MAX ? next++ : place);
  }
}

void AddedColumns::Write(std::vector<std::string_view> cells, std::string_view ours,
                         absl::FunctionRef<std::string(std::string_view)> quote,
                         std::string& out) const {
  std::vector<std::string> quoted;
  for (const std::string_view cell : absl::StrSplit(ours, '\t')) quoted.push_back(quote(cell));
  for (size_t i = 0; i < places_.size(); ++i) {
    const size_t place = places_[i];
    if (cells.size() < place) cells.resize(place, filler_);
    if (place >= width_ || place == cells.size()) cells.emplace(cells.begin() + place);
    cells[place] = quoted[i];
  }
  out += absl::StrJoin(cells, separator_);
}

}  // namespace wordkin
