#include "hybrid/core/answer_table.h"

#include <algorithm>
#include <bit>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "text/sealed.h"
#include "text/sections.h"

namespace wordkin {

void AnswerTable::Append(std::span<const Item> items, std::string& bytes) {
  std::string text;
  absl::flat_hash_map<std::string_view, Text> places;
  const auto keep = [&](std::string_view piece) {
    const auto [place, added] = places.try_emplace(piece, text.size(), piece.size());
    if (added) text += piece;
    return place->second;
  };
  std::vector<Row> rows;
  std::vector<Link> links;
  std::vector<std::uint32_t> slots(std::bit_ceil(2 * items.size()));
  for (const auto& [answer, alternative] : items) {
    if (rows.empty() || answer.word != items[rows.size() - 1].answer.word) {
      size_t slot = Checksum(answer.word) % slots.size();
      while (slots[slot] != 0) slot = (slot + 1) % slots.size();
      slots[slot] = rows.size() + 1;
    }
    Row& row = rows.emplace_back(keep(answer.word), keep(answer.rule), links.size());
    row.confidence = answer.confidence;
    row.pos = ParsePos(answer.pos).value_or(0);
    row.homograph = answer.homograph;
    row.flags = (alternative ? kAlternative : 0) | (answer.core ? kCore : 0);
    if (answer.word_class == WordClass::kUnmotivated) continue;
    row.links = answer.parents.size();
    for (const Parent& parent : answer.parents) {
      links.emplace_back(keep(parent.word), parent.begin, parent.end,
                         ParsePos(parent.pos).value_or(0), parent.homograph);
    }
  }
  AppendSection(rows, bytes);
  AppendSection(links, bytes);
  AppendSection(slots, bytes);
  AppendSection(text, bytes);
}

absl::StatusOr<AnswerTable> AnswerTable::Take(std::string_view& bytes) {
  AnswerTable table;
  ABSL_ASSIGN_OR_RETURN(table.rows_, TakeArray<Row>(bytes));
  ABSL_ASSIGN_OR_RETURN(table.links_, TakeArray<Link>(bytes));
  ABSL_ASSIGN_OR_RETURN(table.slots_, TakeArray<std::uint32_t>(bytes));
  ABSL_ASSIGN_OR_RETURN(table.text_, TakeSection(bytes));
  if (std::has_single_bit(table.slots_.size())) return table;
  return absl::DataLossError("a table of answers has a bad size");
}

std::string_view AnswerTable::TextOf(Text text) const {
  return size_t{text.begin} + text.size > text_.size() ? "" : text_.substr(text.begin, text.size);
}

std::span<const AnswerTable::Link> AnswerTable::LinksOf(const Row& row) const {
  if (size_t{row.first_link} + row.links > links_.size()) return {};
  return links_.subspan(row.first_link, row.links);
}

std::span<const AnswerTable::Row> AnswerTable::Find(std::string_view word) const {
  if (word.empty()) return {};
  const size_t start = Checksum(word);
  for (size_t step = 0; step < slots_.size(); ++step) {
    const size_t first = size_t{slots_[(start + step) & (slots_.size() - 1)]} - 1;
    if (first >= rows_.size()) break;
    size_t end = first;
    while (end < rows_.size() && WordOf(rows_[end]) == word) ++end;
    if (end > first) return rows_.subspan(first, end - first);
  }
  return {};
}

bool AnswerTable::HaveSameParents(const Row& a, const Row& b) const {
  const auto parent = [&](const Link& link) { return TextOf(link.parent); };
  return std::ranges::equal(LinksOf(a), LinksOf(b), {}, parent, parent);
}

Answer AnswerTable::Read(const Row& row, const Word& word) const {
  Answer answer{.word = std::string(WordOf(row)),
                .pos = PosName(row.pos),
                .rule = std::string(TextOf(row.rule)),
                .confidence = row.confidence >= 0 ? std::min(row.confidence, 1.0F) : 0,
                .core = (row.flags & kCore) != 0,
                .homograph = row.homograph};
  answer.lemma = answer.word;
  const int size = static_cast<int>(word.letters.size());
  const std::span links = LinksOf(row);
  if (links.empty()) {
    answer.parents.push_back(
        {answer.word, answer.pos, word.Offset(0), word.Offset(size), "", row.homograph});
    return answer;
  }
  answer.word_class = ClassByParents(links.size());
  answer.parents.reserve(links.size());
  for (const Link& link : links) {
    const int end = std::min<int>(link.end, size);
    const int next = &link == &links.back() ? end : std::max<int>((&link + 1)->begin, end);
    answer.parents.push_back({std::string(TextOf(link.parent)), PosName(link.pos),
                              word.Offset(std::min<int>(link.begin, end)), word.Offset(end),
                              ToUtf8(LettersView(word.letters).substr(end, next - end)),
                              link.homograph});
  }
  return answer;
}

}  // namespace wordkin
