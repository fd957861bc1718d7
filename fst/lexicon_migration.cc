#include "fst/lexicon_migration.h"

#include <algorithm>
#include <vector>

#include "absl/status/status_macros.h"
#include "fst/lexicon.h"
#include "text/sections.h"

namespace wordkin {
namespace {

// Those versions have an automaton over UTF-8, in which a state is a row of arcs sorted by byte.
struct Arc {
  std::uint32_t byte : 8;
  std::uint32_t target : 24;  // 0 has no arcs.
  std::uint32_t before : 30;
  std::uint32_t ends_word : 1;
  std::uint32_t last : 1;
};

absl::Status Malformed() { return absl::DataLossError("the lexicon's automaton is malformed"); }

// Appends the words that go on from `state` after `text`, and fails rather than pass `count`.
absl::Status ListWords(std::span<const Arc> arcs, size_t state, size_t count, std::string& text,
                       std::vector<Letters>& words) {
  for (size_t at = state; state != 0; ++at) {
    if (at >= arcs.size() || words.size() >= count || text.size() > size_t{4} * kMaxWordLength) {
      return Malformed();
    }
    const Arc& arc = arcs[at];
    if (arc.ends_word == 0 && arc.target == 0) return Malformed();
    text.push_back(static_cast<char>(arc.byte));
    if (arc.ends_word != 0) {
      words.push_back(DecodeUtf8(text).value_or(Letters()));
      if (words.back().empty()) return Malformed();
    }
    ABSL_RETURN_IF_ERROR(ListWords(arcs, arc.target, count, text, words));
    text.pop_back();
    if (arc.last != 0) break;
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> MigrateLexicon(std::string_view bytes) {
  std::string migrated;
  if (bytes.empty()) return migrated;
  ABSL_ASSIGN_OR_RETURN(const auto roots, TakeArray<std::uint32_t>(bytes));
  ABSL_ASSIGN_OR_RETURN(const auto arcs, TakeArray<Arc>(bytes));
  const std::string_view tables = bytes;
  ABSL_ASSIGN_OR_RETURN(const auto entries, TakeArray<Entry>(bytes));
  if (roots.empty()) return Malformed();
  std::vector<Letters> words;
  std::string text;
  ABSL_RETURN_IF_ERROR(ListWords(arcs, roots[0], entries.size(), text, words));
  if (std::ranges::adjacent_find(words, std::greater_equal()) != words.end()) return Malformed();
  ABSL_RETURN_IF_ERROR(WordGraph::Compile(words, migrated));
  return migrated.append(tables);
}

}  // namespace wordkin
