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

class ListReader {
 public:
  ListReader(std::string_view source, Lines sample) : source_(source) {
    const std::optional<char> separator = GuessSeparator(sample);
    const auto has_it = [&](std::string_view line) { return absl::StrContains(line, *separator); };
    // A list has words with commas in them too, so only what most lines have is a separator.
    if (separator && (*separator == '\t' || Mostly(sample, has_it))) separator_ = *separator;
    std::map<std::string, size_t> layouts;
    for (const std::string_view line : sample) ++layouts[LayoutOf(Split(line))];
    for (const auto& [layout, count] : layouts) {
      const bool serves = separator_ != ' ' || 2 * count > sample.size();
      if (serves && layout.size() > 1 && (layout_.size() == 1 || count > layouts.at(layout_)))
        layout_ = layout;
    }
    // Hunspell's dictionaries start with their size.
    hunspell_ = sample.size() > 1 && IsNumber(sample[0]) && !Mostly(sample.subspan(1), IsNumber) &&
                !absl::StrContains(layout_, kNumber);
    if (hunspell_) layout_ = kWord;
    FindRanks(sample);
    for (const char mark : {'_', '/'}) {
      const auto has_tag = [&](std::string_view line) {
        const std::string_view word = Cut(line).value_or(ListEntry()).word;
        return absl::StrContains(word, mark) && IsTag(word.substr(word.rfind(mark) + 1));
      };
      if (Mostly(sample, has_tag)) tag_mark_ = mark;
    }
  }

  absl::Status Read(std::string_view line, int number,
                    absl::FunctionRef<absl::Status(const ListEntry&)> visit) {
    ABSL_RETURN_IF_ERROR(CheckLineSize(line));
    unquoted_.clear();
    const Cells cells = Split(line);
    if (cells.empty() || (hunspell_ && !std::exchange(started_, true))) return absl::OkStatus();
    std::optional<ListEntry> entry = hunspell_ ? OfHunspell(line) : Cut(line);
    const bool whole = entry && cells.size() >= layout_.size() && IsCounted(*entry);
    started_ |= whole;
    if (!started_ && number <= kMaxTitleLines &&
        (cells.size() > 1 || absl::StrContains(line, ' '))) {
      Tell(Note::kCaution, absl::StrCat(source_, ":", number, ": the line is taken for a title"));
      title_ = true;
      return absl::OkStatus();
    }
    if (!entry || std::ranges::count(layout_, kNumber) > 1) return NeedsAHeader();
    if (entry->word.empty() && hunspell_) return absl::OkStatus();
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
    if (separator_ == ' ') return absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
    Record record;
    record.Take(line, separator_);
    Cells& cells = record.cells;
    while (!cells.empty() && absl::StripAsciiWhitespace(cells.back()).empty()) cells.pop_back();
    return cells;
  }

  std::string_view Bare(std::string_view cell) { return Unquote(cell, unquoted_); }

  // Numbers and tags are taken off both ends, and the word is what is left.
  std::string LayoutOf(Cells cells) {
    std::string layout;
    for (const std::string_view cell : cells)
      layout += IsNumber(Bare(cell)) ? kNumber : (IsTag(Bare(cell)) ? kTag : kWord);
    size_t first = layout.find(kWord);
    if (first == std::string::npos) first = layout.find(kTag);
    if (first == std::string::npos) return {kWord};
    const size_t last = absl::StrContains(layout, kWord) ? layout.rfind(kWord) : first;
    return layout.substr(0, first) + kWord + layout.substr(last + 1);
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
    // The word may hold a space or a comma, unless what follows is the start of a number.
    if (further > 0 && (separator_ == '\t' || (!spaces && !IsNumber(Bare(cells[word]))) ||
                        (IsNumber(cells[word + further]) && cells.back().size() == 3))) {
      return std::nullopt;
    }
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

  // Flags follow a slash, and fields such as po:noun a space. A comment is indented or has a #.
  static ListEntry OfHunspell(std::string_view line) {
    line = line.substr(0, line.starts_with('#') ? 0 : line.find_first_of("/\t"));
    if (const size_t colon = line.find(':');
        colon != std::string_view::npos && colon > 2 && line[colon - 3] == ' ') {
      line = line.substr(0, colon - 3);
    }
    return {line};
  }

  std::string_view source_;
  char separator_ = ' ';
  std::string layout_ = {kWord};
  char tag_mark_ = '\n';  // Between a word and its tag, as in hus/NN.
  bool hunspell_ = false;
  bool started_ = false;
  bool title_ = false;
  bool any_ = false;
  bool told_of_tags_ = false;
  std::deque<std::string> unquoted_;
};

}  // namespace

absl::Status ReadPlainList(std::string_view source, std::string_view text,
                           absl::FunctionRef<absl::Status(const ListEntry&)> visit) {
  ListReader reader(source, SampleLines(text));
  text = StripByteOrderMark(text);
  for (int number = 1; !text.empty(); ++number) {
    const absl::Status status = reader.Read(TakeLine(text), number, visit);
    if (!status.ok()) return At(absl::StrCat(source, ":", number), status);
  }
  return reader.Finish();
}

}  // namespace wordkin
