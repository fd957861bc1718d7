#include "fst/plain_list.h"

#include <algorithm>
#include <map>
#include <optional>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "fst/hunspell_list.h"
#include "fst/pos.h"
#include "text/counts.h"
#include "text/file.h"
#include "text/lines.h"
#include "text/notes.h"
#include "text/record.h"
#include "text/table.h"

namespace wordkin {
namespace {

using Cells = std::vector<std::string_view>;
using Lines = std::span<const std::string_view>;

// A layout has one of these for each column.
constexpr char kWord = 'w';
constexpr char kNumber = 'n';
constexpr char kRank = 'r';
constexpr char kTag = 't';

// With fewer, 1 and 2 are as likely to be counts.
constexpr int kFewestRanks = 3;

bool Mostly(Lines lines, absl::FunctionRef<bool(std::string_view)> holds) {
  return 2 * std::ranges::count_if(lines, holds) > std::ssize(lines);
}

bool IsTag(std::string_view cell) {
  return !cell.empty() &&
         (ParsePosCell(cell).ok() ||
          (absl::ascii_isupper(cell[0]) && std::ranges::none_of(cell, absl::ascii_islower)));
}

absl::Status NeedsAHeader() {
  return absl::InvalidArgumentError(
      "expected a word and perhaps its rank, count and tag, as on the other lines; other columns "
      "need a header, such as word, lemma and count");
}

Cells AtSpaces(std::string_view line) {
  return absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
}

// Makes one cell of 35 000.
Cells JoinGroups(const Cells& cells) {
  Cells joined;
  for (const std::string_view cell : cells) {
    const bool group = cell.size() == 3 && std::ranges::all_of(cell, absl::ascii_isdigit);
    if (group && !joined.empty() && IsNumber(joined.back())) {
      joined.back() = {joined.back().begin(), cell.end()};
    } else {
      joined.push_back(cell);
    }
  }
  return joined;
}

// Two numbers side by side may also be a word and its count (Boeing 747 120), or a rank and a
// count. They are one if the list starts with such, or if a group starts with a zero.
bool HasSpacedThousands(Lines sample) {
  const auto has_group = [](std::string_view line) {
    return JoinGroups(AtSpaces(line)).size() < AtSpaces(line).size();
  };
  const auto has_zero = [&](std::string_view line) {
    return has_group(line) && absl::StrContains(line, " 0");
  };
  const bool ranked =
      sample.size() > 1 && AtSpaces(sample[0])[0] == "1" && AtSpaces(sample[1])[0] == "2";
  return !sample.empty() && !ranked &&
         (has_group(sample[0]) || std::ranges::any_of(sample, has_zero));
}

class ListReader {
 public:
  ListReader(std::string_view source, Lines sample) : source_(source) {
    const std::optional<char> separator = GuessSeparator(sample);
    const auto has_it = [&](std::string_view line) { return absl::StrContains(line, *separator); };
    // A list has words with commas in them too, so only what most lines have is a separator.
    if (separator && (*separator == '\t' || Mostly(sample, has_it))) separator_ = *separator;
    spaced_thousands_ = separator_ == ' ' && HasSpacedThousands(sample);
    FindLayout(sample);
    FindRanks(sample);
    for (const char mark : {'_', '/'}) {
      const auto has_tag = [&](std::string_view line) {
        const std::string_view word = Cut(line).value_or(ListEntry()).word;
        return absl::StrContains(word, mark) && IsTag(word.substr(word.rfind(mark) + 1));
      };
      if (Mostly(sample, has_tag)) tag_mark_ = mark;
    }
  }

  // Any other layout shows in that most words would hold a number, a space or a sign.
  absl::Status CheckLayout(Lines sample) {
    const auto is_odd = [&](std::string_view line) {
      const std::string_view word = Cut(line).value_or(ListEntry()).word;
      return !IsNumber(word) && word.find_first_of("0123456789 :|") != std::string_view::npos;
    };
    // pandas and R give an index no name.
    const Cells top = Split(sample.empty() ? "" : sample[0]);
    const bool indexed = top.size() > 1 && Bare(top[0]).empty() && !IsNumber(Bare(top.back()));
    const bool odd = 3 * std::ranges::count_if(sample, is_odd) > 2 * std::ssize(sample);
    if (indexed || (odd && sample.size() > 1 && tag_mark_ == '\n'))
      return At(absl::StrCat(source_, ":1"), NeedsAHeader());
    if (absl::StrContains(layout_, kRank) && !absl::StrContains(layout_, kNumber))
      Tell(Note::kCaution, absl::StrCat(source_, ":1: the numbers are taken for ranks"));
    return absl::OkStatus();
  }

  absl::Status Read(std::string_view line, int number,
                    absl::FunctionRef<absl::Status(const ListEntry&)> visit) {
    ABSL_RETURN_IF_ERROR(CheckLineSize(line));
    unquoted_.clear();
    const Cells cells = Split(line);
    if (cells.empty()) return absl::OkStatus();
    std::optional<ListEntry> entry = Cut(line);
    const bool whole = entry && cells.size() >= layout_.size() && IsCounted(*entry);
    started_ |= whole;
    if (!started_ && number <= kMaxTitleLines &&
        (cells.size() > 1 || absl::StrContains(line, ' '))) {
      Tell(Note::kCaution, absl::StrCat(source_, ":", number, ": the line is taken for a title"));
      title_ = true;
      return absl::OkStatus();
    }
    if (!entry || std::ranges::count(layout_, kNumber) > 1) return NeedsAHeader();
    if (const size_t at = entry->word.rfind(tag_mark_); at != std::string_view::npos && at > 0) {
      entry->pos = entry->word.substr(at + 1);
      entry->word = entry->word.substr(0, at);
    }
    if (!ParsePosCell(entry->pos).ok()) {
      if (!std::exchange(told_of_tags_, true)) {
        Tell(Note::kCaution, absl::StrCat(source_, ":", number, ": tags such as '", entry->pos,
                                          "' name no part of speech, and are ignored"));
      }
      entry->pos = {};
    }
    entry->line = number;
    any_ = true;
    return visit(*entry);
  }

  // Where no line fits, they were no title.
  absl::Status Finish() const {
    return title_ && !any_ ? At(absl::StrCat(source_, ":1"), NeedsAHeader()) : absl::OkStatus();
  }

 private:
  Cells Split(std::string_view line) const {
    if (separator_ == ' ') return spaced_thousands_ ? JoinGroups(AtSpaces(line)) : AtSpaces(line);
    Record record;
    record.Take(line, separator_);
    Cells& cells = record.cells;
    while (!cells.empty() && absl::StripAsciiWhitespace(cells.back()).empty()) cells.pop_back();
    return cells;
  }

  std::string_view Bare(std::string_view cell) { return Unquote(cell, unquoted_); }

  // Numbers and tags are taken off both ends, and the word is what is left.
  std::string LayoutOf(const Cells& cells) {
    std::string layout;
    for (const std::string_view cell : cells)
      layout += IsNumber(Bare(cell)) ? kNumber : (IsTag(Bare(cell)) ? kTag : kWord);
    size_t first = layout.find(kWord);
    if (first == std::string::npos) first = layout.find(kTag);
    if (first == std::string::npos) return {kWord};
    const size_t last = absl::StrContains(layout, kWord) ? layout.rfind(kWord) : first;
    return layout.substr(0, first) + kWord + layout.substr(last + 1);
  }

  void FindLayout(Lines sample) {
    std::map<std::string, size_t> layouts;
    for (const std::string_view line : sample) {
      ++layouts[LayoutOf(Split(line))];
    }
    for (const auto& [layout, count] : layouts) {
      const bool serves = separator_ != ' ' || 2 * count > sample.size();
      if (serves && layout.size() > 1 && (layout_.size() == 1 || count > layouts.at(layout_)))
        layout_ = layout;
    }
    // Some words end with a number: Windows 10.
    if (layout_.size() == 1 && 2 * (layouts["wn"] + layouts["wnn"]) > sample.size()) layout_ = "wn";
  }

  // Ranks go up one by one, but for ties.
  void FindRanks(Lines sample) {
    const size_t word = layout_.find(kWord);
    for (size_t column = 0; column < layout_.size(); ++column) {
      std::vector<int> ranks;
      for (const std::string_view line : sample) {
        const Cells cells = Split(line);
        if (layout_[column] != kNumber || cells.size() < layout_.size()) continue;
        const size_t at = column < word ? column : cells.size() - (layout_.size() - column);
        if (int rank = 0; absl::SimpleAtoi(absl::StripSuffix(Bare(cells[at]), "."), &rank))
          ranks.push_back(rank);
      }
      const bool alone = std::ranges::count(layout_, kNumber) == 1;
      const int size = static_cast<int>(ranks.size());
      if (size < (alone ? kFewestRanks : 1) || !std::ranges::is_sorted(ranks)) continue;
      const int span = ranks.back() - ranks.front() + 1;
      if (span > 2 * size || 2 * span < size) continue;
      if (alone && (ranks[0] > 1 || span != size || ranks[0] == ranks[1])) continue;
      layout_[column] = kRank;
      return;
    }
  }

  bool IsCounted(const ListEntry& entry) const {
    return !entry.count.empty() || !absl::StrContains(layout_, kNumber);
  }

  // Null if the line is laid out otherwise. A word may stand alone.
  std::optional<ListEntry> Cut(std::string_view line) {
    const Cells cells = Split(line);
    if (cells.empty()) return std::nullopt;
    const bool spaces = separator_ == ' ';
    const auto span = [&](size_t first, size_t last) {
      return Bare({cells[first].begin(), cells[last].end()});
    };
    if (cells.size() == 1 || (spaces && layout_.size() == 1))
      return ListEntry{span(0, cells.size() - 1)};
    const size_t word = layout_.find(kWord);
    const size_t further = cells.size() - std::min(cells.size(), layout_.size());
    if (cells.size() <= word) return std::nullopt;
    ListEntry entry{span(word, word + further)};
    // The word may hold a space, or be a comma or a number with one.
    const std::string_view start = Bare(cells[word]);
    if (further > 0 && !spaces && (separator_ == '\t' || !(start.empty() || IsNumber(start))))
      return std::nullopt;
    for (size_t column = 0; column < std::min(layout_.size(), cells.size()); ++column) {
      const std::string_view cell = Bare(cells[column > word ? column + further : column]);
      if (layout_[column] == kTag && !IsNumber(cell)) {
        entry.pos = cell;
      } else if (layout_[column] != kWord && layout_[column] != kTag &&
                 (cell.empty() || IsNumber(cell))) {
        (layout_[column] == kRank ? entry.rank : entry.count) = cell;
      } else if (layout_[column] != kWord) {
        if (!spaces || std::ranges::any_of(line, absl::ascii_isdigit)) return std::nullopt;
        return ListEntry{span(0, cells.size() - 1)};
      }
    }
    return entry;
  }

  std::string_view source_;
  char separator_ = ' ';
  std::string layout_ = {kWord};
  char tag_mark_ = '\n';  // Between a word and its tag, as in hus/NN.
  bool spaced_thousands_ = false;
  bool started_ = false;
  bool title_ = false;
  bool any_ = false;
  bool told_of_tags_ = false;
  std::deque<std::string> unquoted_;
};

}  // namespace

absl::Status ReadPlainList(std::string_view source, std::string_view text,
                           absl::FunctionRef<absl::Status(const ListEntry&)> visit) {
  const std::vector<std::string_view> sample = SampleLines(text);
  if (IsHunspell(text, sample)) return ReadHunspell(source, text, visit);
  ListReader reader(source, sample);
  ABSL_RETURN_IF_ERROR(reader.CheckLayout(sample));
  text = StripByteOrderMark(text);
  for (int number = 1; !text.empty(); ++number) {
    const absl::Status status = reader.Read(TakeLine(text), number, visit);
    if (!status.ok()) return At(absl::StrCat(source, ":", number), status);
  }
  return reader.Finish();
}

}  // namespace wordkin
