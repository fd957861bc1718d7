#include "fst/word_list.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "fst/plain_list.h"
#include "text/counts.h"
#include "text/file.h"
#include "text/notes.h"
#include "text/table.h"

namespace wordkin {
namespace {

enum Field : std::uint8_t {
  kWord,
  kCount,
  kRank,
  kPos,
  kLists,
  kFrequency,
  kCased,
  kInflections,
  kLemma,
  kStandard
};
constexpr Column kColumns[] = {{"word"},
                               {"count", false, {"freq", "counts", "occurrences", "freqcount"}},
                               {"rank", false},
                               {"pos", false, {"upos"}},
                               {"lists", false},
                               {"frequency", false},
                               {"cased_frequency", false},
                               {"inflected_frequency", false},
                               {"lemma", false},
                               {"standard", false}};

// With so many words in several spellings, it is no chance if the spellings' counts are all alike.
constexpr size_t kFewestTwins = 10;
// Nor, with so many counts, if the last is their sum.
constexpr size_t kFewestSummed = 4;

absl::StatusOr<std::uint8_t> ParseByte(std::string_view cell, int steps) {
  double value = 0;
  if (!cell.empty() && (!absl::SimpleAtod(cell, &value) || !(value >= 0) || value * steps > 255)) {
    return absl::InvalidArgumentError(
        absl::StrCat("'", cell, "' is not a number from 0 to ", 255 / steps,
                     steps > 1 ? ", the Zipf scale; call a column of raw counts `count`" : ""));
  }
  return static_cast<std::uint8_t>(std::lround(value * steps));
}

absl::StatusOr<LexiconItem> ParseItem(const Row& row) {
  ABSL_ASSIGN_OR_RETURN(const Word word, Word::Parse(row[kWord]));
  if (word.letters.empty()) return absl::InvalidArgumentError("the word is empty");
  LexiconItem item{ToUtf8(word.folded), {.capitals = Capitals(word.letters)}};
  item.variant = !row[kStandard].empty();
  item.link = row[item.variant ? kStandard : kLemma];
  item.line = row.line;
  ABSL_ASSIGN_OR_RETURN(item.form.pos, ParsePosCell(row[kPos]));
  ABSL_ASSIGN_OR_RETURN(item.form.lists, ParseByte(row[kLists].empty() ? "1" : row[kLists], 1));
  ABSL_ASSIGN_OR_RETURN(item.frequency, ParseByte(row[kFrequency], kZipfSteps));
  ABSL_ASSIGN_OR_RETURN(item.form.cased_frequency, ParseByte(row[kCased], kZipfSteps));
  ABSL_ASSIGN_OR_RETURN(item.form.inflected_frequency, ParseByte(row[kInflections], kZipfSteps));
  return item;
}

// Turns the counts or the ranks of a list into frequencies.
class Counter {
 public:
  void Add(size_t item, std::string_view count, std::string_view rank) {
    notation_.Observe(count);
    if (!count.empty()) counts_.emplace_back(item, count);
    if (!rank.empty()) ranks_.emplace_back(item, absl::StripSuffix(rank, "."));
  }

  // Whether the last item's count is the sum of all others, as in a spreadsheet. It is forgotten.
  bool TakeTotal(size_t items) {
    if (counts_.size() <= kFewestSummed || counts_.back().first + 1 != items) return false;
    double sum = 0;
    for (const auto& [index, cell] : counts_) sum += notation_.Parse(cell).value_or(0);
    if (sum == 0 || sum != 2 * notation_.Parse(counts_.back().second).value_or(0)) return false;
    counts_.pop_back();
    return true;
  }

  absl::Status SetFrequencies(std::string_view source, std::span<LexiconItem> items) const {
    struct Sum {
      double first = 0;
      double all = 0;
    };
    // The lines of an alphabetical list are merely numbered.
    const bool ranked = counts_.empty();
    if (ranked && std::ranges::is_sorted(items, {}, &LexiconItem::folded) && items.size() > 10)
      return absl::OkStatus();
    absl::flat_hash_map<std::string_view, Sum> sums;
    double total = 0;
    size_t twins = 0;
    bool alike = true;
    for (const auto& [index, cell] : ranked ? ranks_ : counts_) {
      const absl::StatusOr<double> number = notation_.Parse(cell);
      if (!number.ok()) return At(absl::StrCat(source, ":", items[index].line), number.status());
      const double count = ranked ? 1 / std::max(*number, 0.5) : *number;  // Zipf's law.
      const auto [sum, added] = sums.try_emplace(items[index].folded, Sum{count});
      twins += added ? 0 : 1;
      alike &= sum->second.first == count;
      sum->second.all += count;
      total += count;
    }
    // Some lists give each spelling of a word the count of them all.
    const bool shared = alike && twins >= kFewestTwins;
    for (LexiconItem& item : items) {
      const auto sum = sums.find(item.folded);
      if (sum == sums.end() || sum->second.all == 0 || item.frequency != 0) continue;
      const double zipf = 9 + std::log10((shared ? sum->second.first : sum->second.all) / total);
      item.frequency = static_cast<std::uint8_t>(std::max(1.0, std::round(zipf * kZipfSteps)));
    }
    return absl::OkStatus();
  }

 private:
  NumberNotation notation_;
  std::vector<std::pair<size_t, std::string>> counts_;
  std::vector<std::pair<size_t, std::string>> ranks_;
};

}  // namespace

absl::StatusOr<std::vector<LexiconItem>> ReadWordList(const std::filesystem::path& path) {
  ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::OpenText(path));
  const std::string source = path;
  std::vector<LexiconItem> items;
  Counter counter;
  bool has_frequencies = false;
  const auto add = [&](const Row& row) -> absl::Status {
    has_frequencies |= absl::StrContains(row[kFrequency], '.');
    counter.Add(items.size(), row[kCount], row[kRank]);
    ABSL_ASSIGN_OR_RETURN(items.emplace_back(), ParseItem(row));
    return absl::OkStatus();
  };
  const auto add_entry = [&](const ListEntry& entry) {
    return add({{{entry.word, entry.count, entry.rank, entry.pos}}, "", entry.line});
  };
  std::optional<Header> header = Header::Find(file.bytes(), kColumns);
  // Below other lines, a lone "word" is one of the words.
  if (header && header->names.size() == 1 && header->title_line > 0) header.reset();
  ABSL_RETURN_IF_ERROR(header ? ReadTable(source, *header, kColumns, add)
                              : ReadPlainList(source, file.bytes(), add_entry));
  if (has_frequencies &&
      std::ranges::max(items, {}, &LexiconItem::frequency).frequency < kZipfSteps) {
    return At(absl::StrCat(source, ":", header->line),
              absl::InvalidArgumentError("`frequency` is on the Zipf scale, and all of these are "
                                         "below 1; call a column of shares `count`"));
  }
  if (counter.TakeTotal(items.size())) {
    Tell(Note::kCaution,
         absl::StrCat(source, ":", items.back().line, ": the row is taken for a total"));
    items.pop_back();
  }
  ABSL_RETURN_IF_ERROR(counter.SetFrequencies(source, items));
  return items;
}

}  // namespace wordkin
