#include "fst/lexicon_compiler.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "text/file.h"
#include "text/sections.h"
#include "text/table.h"

namespace wordkin {
namespace {

constexpr size_t kMaxArcs = size_t{1} << 24;

absl::StatusOr<std::uint8_t> ParseByte(std::string_view cell, int steps) {
  double value = 0;
  if (!cell.empty() && (!absl::SimpleAtod(cell, &value) || !(value >= 0) || value * steps > 255)) {
    return absl::InvalidArgumentError(
        absl::StrCat("'", cell, "' is not a number from 0 to ", 255 / steps));
  }
  return static_cast<std::uint8_t>(std::lround(value * steps));
}

absl::StatusOr<LexiconItem> ParseItem(Row row, int line) {
  ABSL_ASSIGN_OR_RETURN(const Word word, Word::Parse(row[0]));
  if (word.letters.empty()) return absl::InvalidArgumentError("the word is empty");
  LexiconItem item{ToUtf8(word.folded), {.capitals = Capitals(word.letters)}};
  item.variant = !row[7].empty();
  item.link = row[item.variant ? 7 : 6];
  item.line = line;
  ABSL_ASSIGN_OR_RETURN(item.form.pos, ParsePosCell(row[1]));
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

// Appends the links of the lexicon in `bytes`, and the endings that they teach. `items` has the
// item of each form.
absl::Status AppendLinks(std::span<const LexiconItem* const> items, std::string_view source,
                         std::string& bytes) {
  ABSL_ASSIGN_OR_RETURN(const Lexicon lexicon, Lexicon::Parse(bytes));
  std::vector<std::uint32_t> links;
  std::vector<Endings::Inflection> inflections;
  for (const LexiconItem* item : items) {
    const auto place = [&] { return absl::StrCat(source, ":", item->line); };
    absl::StatusOr<Word> target = Word::Parse(item->link.empty() ? item->folded : item->link);
    if (!target.ok()) return At(place(), target.status());
    links.push_back(0);
    if (!item->link.empty()) {
      const Entry* entry = lexicon.Find(target->folded);
      const Form* form = lexicon.FindForm(entry, target->letters);
      if (form == nullptr) {
        return At(place(), absl::InvalidArgumentError(
                               absl::StrCat("'", item->link, "' has no row of its own")));
      }
      links.back() = entry->first_form + (form - lexicon.Forms(entry).data()) + 1;
      if (item->variant) links.back() |= Lexicon::kVariantLink;
    }
    if (!item->variant && (!item->link.empty() || item->form.lists != 0)) {
      inflections.push_back({*DecodeUtf8(item->folded), std::move(target->folded)});
    }
  }
  AppendSection(links, bytes);
  Endings::Compile(std::move(inflections), bytes);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<PosSet> ParsePosCell(std::string_view cell) {
  PosSet set = 0;
  for (const std::string_view name : absl::StrSplit(cell, ' ', absl::SkipEmpty())) {
    const std::optional<PosSet> pos = ParsePos(name);
    if (!pos) {
      return absl::InvalidArgumentError(absl::StrCat("'", name, "' is not a part of speech; use ",
                                                     absl::StrJoin(kPosNames, ", ")));
    }
    set |= *pos;
  }
  return set;
}

absl::StatusOr<std::string> CompileLexicon(const std::filesystem::path& table) {
  constexpr Column kColumns[] = {{"word"},
                                 {"pos", false},
                                 {"lists", false},
                                 {"frequency", false},
                                 {"cased_frequency", false},
                                 {"inflected_frequency", false},
                                 {"lemma", false},
                                 {"standard", false}};
  std::vector<LexiconItem> items;
  ABSL_RETURN_IF_ERROR(ReadTable(table, kColumns, [&](Row row, int line) -> absl::Status {
    ABSL_ASSIGN_OR_RETURN(items.emplace_back(), ParseItem(row, line));
    return absl::OkStatus();
  }));
  return CompileLexicon(std::move(items), table.string());
}

absl::StatusOr<std::string> CompileLexicon(std::vector<LexiconItem> items,
                                           std::string_view source) {
  std::ranges::stable_sort(items, {}, [](const LexiconItem& item) {
    return std::pair<std::string_view, std::uint32_t>(item.folded, item.form.capitals);
  });

  std::vector<std::string_view> words;
  std::vector<Entry> entries;
  std::vector<Form> forms;
  std::vector<const LexiconItem*> origins;
  for (const LexiconItem& item : items) {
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
      origins.push_back(&item);
      ++entry.forms;
    }
  }

  Automaton automaton;
  const std::uint32_t root[] = {automaton.Add(words, 0), AddBackward(words, entries, automaton)};
  if (automaton.arcs().size() > kMaxArcs) {
    return absl::InvalidArgumentError(
        absl::StrCat(source, ": the lexicon needs more than ", kMaxArcs, " arcs"));
  }
  std::string bytes;
  AppendSection(root, bytes);
  AppendSection(automaton.arcs(), bytes);
  AppendSection(entries, bytes);
  AppendSection(forms, bytes);
  ABSL_RETURN_IF_ERROR(AppendLinks(origins, source, bytes));
  return bytes;
}

}  // namespace wordkin
