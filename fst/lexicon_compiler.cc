#include "fst/lexicon_compiler.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/file.h"
#include "text/sections.h"

namespace wordkin {
namespace {

// Counts the words of the graph that start and end with each entry.
void CountFamilies(std::span<const Letters> words, const WordGraph& graph,
                   std::span<Entry> entries) {
  const auto family = [&](WordGraph::Cursor cursor, const auto& letters) {
    for (const char32_t letter : letters) {
      cursor = graph.Step(cursor, letter);
      if (cursor.state == 0) break;
    }
    return static_cast<std::uint8_t>(8 * std::log2(1.0 + graph.Longer(cursor)));
  };
  for (size_t i = 0; i < words.size(); ++i) {
    entries[i].starts = family(graph.Start(), words[i]);
    entries[i].ends = family(graph.BackwardStart(), words[i] | std::views::reverse);
  }
}

// Appends the links of the lexicon in `bytes`, and the endings that they teach. `items` has the
// item of each form.
absl::Status AppendLinks(std::span<const LexiconItem* const> items, std::string_view source,
                         std::string& bytes) {
  ABSL_ASSIGN_OR_RETURN(const Lexicon lexicon, Lexicon::Parse(bytes));
  std::vector<std::uint32_t> links;
  std::vector<LemmaGuesser::Inflection> inflections;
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
  LemmaGuesser::Compile(std::move(inflections), bytes);
  return absl::OkStatus();
}

// By spelling, and then in their order. Each goes with its first bytes as a number, so that few
// comparisons wait for its text to come from memory.
auto Sorted(std::span<const LexiconItem> items) {
  std::vector<std::pair<std::uint64_t, const LexiconItem*>> sorted;
  sorted.reserve(items.size());
  for (const LexiconItem& item : items) {
    std::uint64_t start = 0;
    for (size_t at = 0; at < sizeof start; ++at)
      start =
          start << 8 | (at < item.folded.size() ? static_cast<unsigned char>(item.folded[at]) : 0);
    sorted.emplace_back(start, &item);
  }
  std::ranges::sort(sorted, {}, [](const auto& each) {
    return std::tie(each.first, each.second->folded, each.second->form.capitals, each.second);
  });
  return sorted;
}

// With a base, as CompileAddedWords.
absl::StatusOr<std::string> Compile(std::vector<LexiconItem> items, const Lexicon* base,
                                    std::string_view source) {
  std::vector<Letters> words;
  std::vector<Entry> entries;
  std::vector<Form> forms;
  std::vector<const LexiconItem*> origins;
  for (const auto& [start, place] : Sorted(items)) {
    const LexiconItem& item = *place;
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

  if (base != nullptr) items = std::vector<LexiconItem>();
  std::string bytes;
  ABSL_RETURN_IF_ERROR(At(source, WordGraph::Compile(words, bytes, base == nullptr)));
  std::string_view sections = bytes;
  ABSL_ASSIGN_OR_RETURN(const WordGraph graph, WordGraph::Take(sections));
  CountFamilies(words, base == nullptr ? graph : base->graph(), entries);
  AppendSection(entries, bytes);
  AppendSection(forms, bytes);
  ABSL_RETURN_IF_ERROR(base == nullptr ? AppendLinks(origins, source, bytes) : absl::OkStatus());
  return bytes;
}

}  // namespace

absl::StatusOr<std::string> CompileLexicon(std::vector<LexiconItem> items,
                                           std::string_view source) {
  return Compile(std::move(items), nullptr, source);
}

absl::StatusOr<std::string> CompileLexicon(const std::filesystem::path& table) {
  ABSL_ASSIGN_OR_RETURN(std::vector<LexiconItem> items, ReadWordList(table));
  return CompileLexicon(std::move(items), table.string());
}

absl::StatusOr<std::string> CompileAddedWords(std::vector<LexiconItem> items, const Lexicon& base,
                                              std::string_view source) {
  return Compile(std::move(items), &base, source);
}

}  // namespace wordkin
