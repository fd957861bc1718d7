#include "fst/lattice.h"

#include <algorithm>
#include <cstring>
#include <ranges>
#include <utility>

#include "absl/status/status_macros.h"

namespace wordkin {
namespace {

constexpr int kMaxText = 8'000'000;

absl::Status TooManyPaths() {
  return absl::ResourceExhaustedError("the grammar gives this word too many paths");
}

}  // namespace

absl::Status Lattice::Search(const Grammar& grammar, const Lexicon& lexicon,
                             std::span<const Input> inputs, Pruning pruning,
                             std::span<const std::uint8_t> guessing) {
  inputs_ = inputs;
  size_ = 0;
  if (!search_.Run(grammar, lexicon, inputs, pruning, guessing)) return TooManyPaths();
  for (size_t word = 0; word < inputs.size(); ++word) {
    for (const Outline& outline : search_.outlines(word)) {
      if (outline.last.entry != nullptr) lexicon.Prefetch(*outline.last.entry);
    }
  }
  return absl::OkStatus();
}

void Lattice::Replay(const Input& input, std::uint32_t step, Path& path) {
  steps_.clear();
  for (; step != 0; step = search_.step(step).previous)
    steps_.push_back(&search_.move(search_.step(step).move));
  if (text_.size() < text_size_ + steps_.size()) text_.resize(2 * (text_size_ + steps_.size()));
  const int origin = text_size_;
  int size = origin, position = 0;
  Output* part = path.slots.data();
  *part = {{origin}};
  for (const Move* move : steps_ | std::views::reverse) {
    // Marks stand on the word tape: the input in analysis, else the output.
    const int here = input.slot < 0 ? position : size - origin;
    part->share.begin = (move->marks & kOpen) != 0 ? here : part->share.begin;
    part->share.end = (move->marks & kClose) != 0 ? here : part->share.end;
    text_[size] = move->output;
    if (move->output == kOther) {
      const size_t at = position - (input.slot < 0 ? 0 : 1);
      text_[size] = move->reads != 0 && at < input.folded.size() ? input.folded[at] : 0;
    }
    position += move->reads;
    size += move->WritesLetter() ? 1 : 0;
    if (move->output != kJoin) continue;
    part->text.end = size;
    *++part = {{size}};
  }
  part->text.end = text_size_ = size;
}

absl::Status Lattice::Spell(size_t word, std::span<const Outline> outlines) {
  const Input& input = inputs_[word];
  if (paths_.size() < outlines.size()) paths_.resize(outlines.size());
  size_ = text_size_ = 0;
  Path stem;  // Endings share it.
  std::uint32_t replayed = 0;
  for (const Outline& outline : outlines) {
    if (text_size_ > kMaxText) {
      size_ = 0;
      return TooManyPaths();
    }
    if (std::exchange(replayed, outline.step) != outline.step) Replay(input, outline.step, stem);
    Path& path = paths_[size_++];
    path = {stem.slots,         outline.last.count, RuleOf(outline.tag), IsException(outline.tag),
            outline.last.known, outline.weight};
    for (const LatticeSearch::Part* part = &outline.last; part->count > 0;
         part = &search_.part(part->previous)) {
      path.slots[part->count - 1].entry = part->entry;
    }
    auto& [text, entry, share] = path.slots[path.size - 1];
    const Ending& ending = *outline.ending;
    const int size = text.end - text.begin;
    const auto place = [&](int mark, int otherwise) {
      return mark < 0 ? otherwise
                      : (input.slot < 0 ? static_cast<int>(input.folded.size()) : size + mark);
    };
    share = {place(ending.open, share.begin), place(ending.close, share.end)};
    if (std::ssize(text_) < text_size_ + size + Ending::kLongest)
      text_.resize(2 * (text_size_ + size + Ending::kLongest));
    char32_t* const end = std::copy_n(&text_[text.begin], size, &text_[text_size_]);
    std::memcpy(end, ending.outputs.data(), sizeof(ending.outputs));
    text.begin = text_size_;
    text.end = text_size_ += size + ending.size;
  }
  return absl::OkStatus();
}

absl::Status Lattice::Find(const Grammar& grammar, const Lexicon& lexicon, const Input& input,
                           Pruning pruning) {
  ABSL_RETURN_IF_ERROR(Search(grammar, lexicon, {&input, 1}, pruning));
  return Spell(0, search_.outlines(0));
}

absl::Status Lattice::Retrieve(const Grammar& grammar, const Lexicon& lexicon, LettersView folded,
                               Pruning pruning) {
  return Find(grammar, lexicon, {folded}, pruning);
}

absl::Status Lattice::Derive(const Grammar& grammar, const Lexicon& lexicon, LettersView folded,
                             int slot) {
  return Find(grammar, lexicon, {folded, slot}, Pruning::kNone);
}

bool Lattice::Writes(const Path& path, std::span<const Letters> words) const {
  return std::ranges::equal(path.outputs(), words, {},
                            [&](const Output& output) { return Spelling(output); });
}

}  // namespace wordkin
