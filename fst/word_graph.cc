#include "fst/word_graph.h"

#include <ranges>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/sections.h"

namespace wordkin {
namespace {

constexpr size_t kMaxCells = size_t{1} << 30;
constexpr size_t kMaxDigits = size_t{5} * kMaxWordLength;

}  // namespace

// Builds from the leaves up: equal rows are stored once.
class WordGraph::Builder {
 public:
  // Returns the state for what follows the first `depth` digits, which the sorted words share.
  std::uint32_t Add(std::span<const std::string> words, size_t depth) {
    if (words.empty()) return 0;
    const size_t row = pending_.size();
    pending_.push_back(0);
    for (size_t begin = 0, end = 0; begin < words.size(); begin = end) {
      const char digit = words[begin][depth];
      while (end < words.size() && words[end][depth] == digit) ++end;
      const Cell ends = words[begin].size() == depth + 1 ? 1 : 0;
      const Cell target = Add(words.subspan(begin + ends, end - begin - ends), depth + 1);
      const Cell before = begin == 0 ? words.size() : begin;
      pending_[row] |= Cell{1} << digit;
      pending_.push_back(target | ends << kEndsShift | before << kBeforeShift);
    }
    const size_t start = cells_.size();
    cells_.insert(cells_.end(), pending_.begin() + static_cast<std::ptrdiff_t>(row),
                  pending_.end());
    pending_.resize(row);
    const auto [state, added] = states_.insert(start);
    if (!added) cells_.resize(start);
    return *state;
  }

  std::vector<Cell> Finish() {
    cells_.resize(cells_.size() + kPadding + 1);
    return std::move(cells_);
  }

 private:
  // Hashes and compares states by their rows.
  struct ByRow {
    std::string_view Row(std::uint32_t state) const {
      return AsBytes(std::span(*cells).subspan(state, 1 + std::popcount((*cells)[state])));
    }
    size_t operator()(std::uint32_t state) const { return absl::HashOf(Row(state)); }
    bool operator()(std::uint32_t a, std::uint32_t b) const { return Row(a) == Row(b); }

    const std::vector<Cell>* cells;
  };

  std::vector<Cell> cells_ = {0, 0};  // State 0 has no arcs, and a total of none.
  std::vector<Cell> pending_;
  absl::flat_hash_set<std::uint32_t, ByRow, ByRow> states_{0, {&cells_}, {&cells_}};
};

absl::Status WordGraph::Compile(std::span<const Letters> words, std::string& bytes,
                                bool both_ways) {
  std::string code_bytes;
  LetterCode::Compile(words, code_bytes);
  std::string_view unread = code_bytes;
  ABSL_ASSIGN_OR_RETURN(const LetterCode code, LetterCode::Take(unread));
  std::vector<std::string> forward(words.size());
  std::vector<std::string> backward(both_ways ? words.size() : 0);
  for (size_t i = 0; i < words.size(); ++i) {
    for (const char32_t letter : words[i]) code.Encode(letter, forward[i]);
    if (!both_ways) continue;
    for (const char32_t letter : words[i] | std::views::reverse) code.Encode(letter, backward[i]);
  }
  std::ranges::sort(backward);
  Builder builder;
  const std::uint32_t roots[] = {builder.Add(forward, 0), builder.Add(backward, 0)};
  const std::vector<Cell> cells = builder.Finish();
  if (cells.size() > kMaxCells) {
    return absl::InvalidArgumentError(
        absl::StrCat("the lexicon needs more than ", kMaxCells, " states and arcs"));
  }
  bytes += code_bytes;
  AppendSection(roots, bytes);
  AppendSection(cells, bytes);
  return absl::OkStatus();
}

absl::StatusOr<WordGraph> WordGraph::Take(std::string_view& bytes) {
  WordGraph graph;
  ABSL_ASSIGN_OR_RETURN(graph.code_, LetterCode::Take(bytes));
  ABSL_ASSIGN_OR_RETURN(const auto roots, TakeArray<std::uint32_t>(bytes));
  ABSL_ASSIGN_OR_RETURN(const auto cells, TakeArray<Cell>(bytes));
  if (roots.size() != 2 || cells.size() <= kPadding || cells.size() > kMaxCells) {
    return absl::DataLossError("the lexicon's automata are malformed");
  }
  graph.cells_ = cells.data();
  graph.last_ = cells.size() - kPadding;
  std::ranges::transform(roots, graph.roots_, [&](Cell root) { return graph.Target(root); });
  return graph;
}

WordGraph::Cursor WordGraph::StepRare(Cursor cursor, char32_t letter) const {
  if (cursor.state == 0) return {};
  std::string digits;
  code_.Encode(letter, digits);
  for (const char digit : digits) cursor = StepDigit(cursor, digit);
  return digits.empty() ? Cursor() : cursor;
}

void WordGraph::Complete(Cursor cursor, size_t number, Letters& letters) const {
  std::string digits;
  while (cursor.passed() <= number && cells_[cursor.state] != 0 && digits.size() < kMaxDigits) {
    Cell rest = cells_[cursor.state];
    for (const Cell* arc = &cells_[cursor.state + 2];
         (rest & (rest - 1)) != 0 && cursor.passed() + (*arc >> kBeforeShift) <= number; ++arc) {
      rest &= rest - 1;
    }
    digits.push_back(static_cast<char>(std::countr_zero(rest)));
    cursor = StepDigit(cursor, digits.back());
  }
  code_.Decode(digits, letters);
}

void WordGraph::Enumerate(std::uint32_t state, std::string& digits, size_t& left,
                          absl::FunctionRef<void(std::string_view)> visit) const {
  if (digits.size() == kMaxDigits) return;
  for (Cell rest = cells_[state]; rest != 0 && left > 0; rest &= rest - 1) {
    const size_t before = left;
    digits.push_back(static_cast<char>(std::countr_zero(rest)));
    const Cursor next = StepDigit({state}, digits.back());
    if (next.at_word()) {
      visit(digits);
      --left;
    }
    Enumerate(next.state, digits, left, visit);
    digits.pop_back();
    if (left == before) left = 0;  // In a sound automaton every arc leads to a word.
  }
}

void WordGraph::ForEach(size_t count, absl::FunctionRef<void(LettersView)> visit) const {
  std::string digits;
  Letters letters;
  Enumerate(Start().state, digits, count, [&](std::string_view word) {
    letters.clear();
    code_.Decode(word, letters);
    visit(letters);
  });
}

}  // namespace wordkin
