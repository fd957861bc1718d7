#include "fst/lexicon_compiler.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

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

// Counts the words that start and end with each entry. `bytes` has the sections of their graph.
absl::Status CountFamilies(std::span<const Letters> words, std::string_view bytes,
                           std::span<Entry> entries) {
  ABSL_ASSIGN_OR_RETURN(const WordGraph graph, WordGraph::Take(bytes));
  const auto family = [&](WordGraph::Cursor cursor, const auto& letters) {
    for (const char32_t letter : letters) cursor = graph.Step(cursor, letter);
    return static_cast<std::uint8_t>(8 * std::log2(1.0 + graph.Longer(cursor)));
  };
  for (size_t i = 0; i < words.size(); ++i) {
    entries[i].starts = family(graph.Start(), words[i]);
    entries[i].ends = family(graph.BackwardStart(), words[i] | std::views::reverse);
  }
  return absl::OkStatus();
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

  std::vector<Letters> words;
  std::vector<Entry> entries;
  std::vector<Form> forms;
  std::vector<const LexiconItem*> origins;
  for (const LexiconItem& item : items) {
    if (words.empty() || origins.back()->folded != item.folded) {
      ABSL_ASSIGN_OR_RETURN(words.emplace_back(), DecodeUtf8(item.folded));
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

  std::string bytes;
  ABSL_RETURN_IF_ERROR(At(source, WordGraph::Compile(words, bytes)));
  ABSL_RETURN_IF_ERROR(CountFamilies(words, bytes, entries));
  AppendSection(entries, bytes);
  AppendSection(forms, bytes);
  ABSL_RETURN_IF_ERROR(AppendLinks(origins, source, bytes));
  return bytes;
}

}  // namespace wordkin
