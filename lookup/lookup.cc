#include "lookup/lookup.h"

#include <algorithm>
#include <cstring>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/word.h"

namespace wordkin {
namespace {

// Of one input's results, and of one result.
constexpr size_t kMaxResults = 100'000;
constexpr size_t kMaxBytes = size_t{1} << 24;
constexpr size_t kMaxResultBytes = size_t{1} << 20;
// Shorter texts are copied at this size, which takes one instruction.
constexpr size_t kShortText = 16;

}  // namespace

Lookup::Lookup(CompiledNet net)
    : net_(std::move(net)),
      tokenizer_(net_.dialect),
      outputs_(kFirstSymbol + net_.symbols.size()),
      has_cycles_(HasSilentCycle(net_.transducer)) {
  std::vector<bool> read(outputs_.size());
  for (const Transducer::Arc& arc : net_.transducer.arcs()) {
    has_flags_ |= arc.input >= kFirstFlag;
    if (arc.input < kFinal) read[arc.input] = true;
  }
  const auto set_text = [&](Label label, std::string_view text) {
    outputs_[label] = {static_cast<std::uint32_t>(texts_.size()),
                       static_cast<std::uint32_t>(text.size())};
    texts_ += text;
    longest_output_ = std::max(longest_output_, text.size());
  };
  const bool foma = net_.dialect == Dialect::kFoma;
  set_text(kUnknown, foma ? "?" : "@_UNKNOWN_SYMBOL_@");
  for (Label label = kFirstSymbol; const std::string_view symbol : net_.symbols) {
    set_text(label, symbol);
    if (foma || read[label] || Width(symbol) == 1) tokenizer_.Add(symbol, label);
    ++label;
  }
  texts_.append(kShortText, '\0');
}

Lookup::Worker::Worker(const Lookup& lookup)
    : lookup_(lookup), flags_(lookup.net_.symbols, lookup.net_.dialect) {}

absl::Status Lookup::Worker::Apply(std::string_view input) {
  results_.clear();
  answers_size_ = 0;
  cyclic_ = full_ = false;
  if (input.size() > kMaxLookupInput) {
    return absl::InvalidArgumentError(
        absl::StrCat("the line is longer than ", kMaxLookupInput, " bytes"));
  }
  ABSL_RETURN_IF_ERROR(lookup_.tokenizer_.Split(input, labels_, starts_));
  const bool whole =
      lookup_.has_flags_ || lookup_.has_cycles_ ? Search<true>(input) : Search<false>(input);
  if (!std::ranges::is_sorted(results_, {}, &Result::weight)) {
    std::ranges::stable_sort(results_, {}, &Result::weight);
  }
  if (whole && !full_) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      "the transducer gives this line too many paths, so its results are cut off");
}

template <bool kGuarded>
bool Lookup::Worker::Search(std::string_view input) {
  const char* texts = lookup_.texts_.data();
  const Lookup::Text* outputs = lookup_.outputs_.data();
  const size_t room = lookup_.longest_output_ + input.size() + kShortText;
  const auto follow = [&](const Move& move, int position, Trail& trail) {
    if (written_.size() < trail.written + room) [[unlikely]] {
      if (trail.written > kMaxResultBytes) return !(full_ = true);
      written_.resize(2 * (trail.written + room));
    }
    trail.weight += move.weight;
    if (move.output == kFinal) {
      Finish(trail);
      return false;
    }
    char* end = &written_[trail.written];
    if (move.output == kIdentity) {
      trail.written +=
          input.copy(end, starts_[position + 1] - starts_[position], starts_[position]);
    } else {
      const auto [begin, size] = outputs[move.output];
      std::memcpy(end, texts + begin, kShortText);
      if (size > kShortText) std::memcpy(end, texts + begin, size);
      trail.written += size;
    }
    return !kGuarded || Guard(move, position, trail);
  };
  return runner_.Run(lookup_.net_.transducer, labels_, {}, follow);
}

// Says whether flags and cycles let the path go on.
bool Lookup::Worker::Guard(const Move& move, int position, Trail& trail) {
  flags_.Undo(trail.flag_changes);
  if (move.input >= kFirstFlag && !flags_.Apply(move.input - kFirstFlag)) return false;
  trail.flag_changes = flags_.changes();
  if (!lookup_.has_cycles_) return true;
  const CycleGuard::Verdict verdict =
      cycles_.Enter(trail.depth++, {move.lists, position + (IsSilent(move.input) ? 0 : 1),
                                    flags_.hash(), trail.written, trail.weight});
  if (verdict == CycleGuard::Verdict::kRepeated) trail.repeated = 1;
  return verdict != CycleGuard::Verdict::kStop;
}

void Lookup::Worker::Finish(const Trail& trail) {
  const size_t size = answers_size_ + trail.written;
  full_ |= results_.size() == kMaxResults || size > kMaxBytes || trail.written > kMaxResultBytes;
  if (full_) return;
  if (answers_.size() <= size) answers_.resize(2 * size + 1);
  std::memcpy(&answers_[answers_size_], written_.data(), trail.written);
  results_.push_back({static_cast<std::uint32_t>(answers_size_), trail.written, trail.weight});
  answers_size_ = size;
  cyclic_ |= trail.repeated != 0;
}

}  // namespace wordkin
