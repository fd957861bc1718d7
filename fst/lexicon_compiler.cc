// Builds a Lexicon's arrays from a table of words.
#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "fst/lexicon.h"
#include "text/sections.h"
#include "text/table.h"

namespace wordkin {
namespace {

constexpr size_t kMaxArcs = size_t{1} << 24;

struct Item {
  std::string folded;
  Form form;
  std::uint8_t frequency = 0;
};

absl::StatusOr<std::uint8_t> ParseByte(std::string_view cell, int steps) {
  double value = 0;
  if (!cell.empty() && (!absl::SimpleAtod(cell, &value) || !(value >= 0) || value * steps > 255)) {
    return absl::InvalidArgumentError(
        absl::StrCat("'", cell, "' is not a number from 0 to ", 255 / steps));
  }
  return static_cast<std::uint8_t>(std::lround(value * steps));
}

absl::StatusOr<Item> ParseItem(Row row) {
  ABSL_ASSIGN_OR_RETURN(const Word word, Word::Parse(row[0]));
  if (word.letters.empty()) return absl::InvalidArgumentError("the word is empty");
  Item item{ToUtf8(word.folded), {.capitals = Capitals(word.letters)}};
  for (const std::string_view name : absl::StrSplit(row[1], ' ', absl::SkipEmpty())) {
    const std::optional<PosSet> pos = ParsePos(name);
    if (!pos) {
      return absl::InvalidArgumentError(absl::StrCat("'", name, "' is not a part of speech; use ",
                                                     absl::StrJoin(kPosNames, ", ")));
    }
    item.form.pos |= *pos;
  }
  ABSL_ASSIGN_OR_RETURN(item.form.lists, ParseByte(row[2].empty() ? "1" : row[2], 1));
  ABSL_ASSIGN_OR_RETURN(item.frequency, ParseByte(row[3], kZipfSteps));
  ABSL_ASSIGN_OR_RETURN(item.form.cased_frequency, ParseByte(row[4], kZipfSteps));
  ABSL_ASSIGN_OR_RETURN(item.form.inflected_frequency, ParseByte(row[5], kZipfSteps));
  return item;
}

// Builds the minimal automaton of sorted, distinct words from the leaves up: equal rows of arcs
// are stored once.
class Automaton {
 public:
  // Returns the state for what follows the first `depth` bytes, which the words share.
  std::uint32_t Add(std::span<const std::string_view> words, size_t depth) {
    std::vector<Lexicon::Arc> row;
    for (size_t begin = 0, end = 0; begin < words.size(); begin = end) {
      while (end < words.size() && words[end][depth] == words[begin][depth]) ++end;
      const size_t ends_word = words[begin].size() == depth + 1 ? 1 : 0;
      Lexicon::Arc arc{};
      arc.byte = static_cast<unsigned char>(words[begin][depth]);
      arc.target = Add(words.subspan(begin + ends_word, end - begin - ends_word), depth + 1);
      arc.before = begin;
      arc.ends_word = ends_word;
      arc.last = end == words.size() ? 1 : 0;
      row.push_back(arc);
    }
    if (row.empty()) return 0;
    const auto [state, added] = states_.try_emplace(AsBytes(row), arcs_.size());
    if (added) arcs_.insert(arcs_.end(), row.begin(), row.end());
    return state->second;
  }

  const std::vector<Lexicon::Arc>& arcs() const { return arcs_; }

 private:
  std::vector<Lexicon::Arc> arcs_ = std::vector<Lexicon::Arc>(1);
  absl::flat_hash_map<std::string, std::uint32_t> states_;
};

// For each of the sorted words, how many others start with it, on Entry's scale.
std::vector<std::uint8_t> FamilySizes(const std::vector<std::string_view>& words) {
  std::vector<std::uint8_t> sizes;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const auto end = std::find_if_not(
        word, words.end(), [&](std::string_view other) { return other.starts_with(*word); });
    sizes.push_back(static_cast<std::uint8_t>(8 * std::log2(end - word)));
  }
  return sizes;
}

std::string Reversed(std::string_view word) {
  Letters letters = DecodeUtf8(word).value_or(Letters());
  std::ranges::reverse(letters);
  return ToUtf8(letters);
}

// Counts each entry's families, and returns the start of the automaton of reversed words.
std::uint32_t AddBackward(const std::vector<std::string_view>& words, std::vector<Entry>& entries,
                          Automaton& automaton) {
  std::vector<std::pair<std::string, size_t>> order;
  for (const std::string_view word : words) {
    order.emplace_back(Reversed(word), order.size());
  }
  std::ranges::sort(order);
  std::vector<std::string_view> reversed;
  for (const auto& [word, index] : order) reversed.emplace_back(word);
  const std::vector<std::uint8_t> starts = FamilySizes(words);
  const std::vector<std::uint8_t> ends = FamilySizes(reversed);
  for (size_t i = 0; i < words.size(); ++i) {
    entries[i].starts = starts[i];
    entries[order[i].second].ends = ends[i];
  }
  return automaton.Add(reversed, 0);
}

}  // namespace

absl::StatusOr<std::string> CompileLexicon(const std::filesystem::path& table) {
  constexpr Column kColumns[] = {{"word"},
                                 {"pos", false},
                                 {"lists", false},
                                 {"frequency", false},
                                 {"cased_frequency", false},
                                 {"inflected_frequency", false}};
  std::vector<Item> items;
  ABSL_RETURN_IF_ERROR(ReadTable(table, kColumns, [&](Row row, int /*line*/) -> absl::Status {
    ABSL_ASSIGN_OR_RETURN(items.emplace_back(), ParseItem(row));
    return absl::OkStatus();
  }));
  std::ranges::stable_sort(items, {}, [](const Item& item) {
    return std::pair<std::string_view, std::uint32_t>(item.folded, item.form.capitals);
  });

  std::vector<std::string_view> words;
  std::vector<Entry> entries;
  std::vector<Form> forms;
  for (const Item& item : items) {
    if (words.empty() || words.back() != item.folded) {
      words.emplace_back(item.folded);
      entries.push_back({.first_form = static_cast<std::uint32_t>(forms.size())});
    }
    Entry& entry = entries.back();
    entry.frequency = std::max(entry.frequency, item.frequency);
    if (entry.forms > 0 && forms.back().capitals == item.form.capitals) {
      forms.back().pos |= item.form.pos;
      forms.back().lists |= item.form.lists;
    } else if (entry.forms < UINT8_MAX) {
      forms.push_back(item.form);
      ++entry.forms;
    }
  }

  Automaton automaton;
  const std::uint32_t root[] = {automaton.Add(words, 0), AddBackward(words, entries, automaton)};
  if (automaton.arcs().size() > kMaxArcs) {
    return absl::InvalidArgumentError(
        absl::StrCat(table.string(), ": the lexicon needs more than ", kMaxArcs, " arcs"));
  }
  std::string bytes;
  AppendSection(root, bytes);
  AppendSection(automaton.arcs(), bytes);
  AppendSection(entries, bytes);
  AppendSection(forms, bytes);
  return bytes;
}

}  // namespace wordkin
