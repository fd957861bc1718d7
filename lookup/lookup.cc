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
constexpr size_t kShortText = 16;

// Both places have room for kShortText bytes, which take one instruction. Returns `size`.
std::uint32_t Copy(const char* from, std::uint32_t size, char* to) {
  std::memcpy(to, from, kShortText);
  if (size > kShortText) std::memcpy(to, from, size);
  return size;
}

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

// If `kGuarded`, it also obeys flags and watches for cycles.
template <bool kGuarded>
class Lookup::Worker::Follower {
 public:
  Follower(Worker& worker, std::string_view input)
      : worker_(worker),
        input_(input),
        texts_(worker.lookup_.texts_.data()),
        outputs_(worker.lookup_.outputs_.data()),
        room_(Ending::kLongest * worker.lookup_.longest_output_ + input.size() + kShortText) {}

  // Says whether it found all results.
  bool Run() {
    return worker_.runner_.Run(worker_.lookup_.net_.transducer, worker_.labels_, {}, *this) &&
           !full_;
  }

  [[gnu::always_inline]] bool Follow(const Move& move, int position, Trail& trail) {
    trail.weight += move.weight;
    if (move.output == kFinal) {
      const Ending nothing;
      End({&nothing, 1}, trail);
      return false;
    }
    if (worker_.written_.size() < trail.written + room_) [[unlikely]] {
      if (trail.written > kMaxResultBytes) return !(full_ = true);
      worker_.written_.resize(2 * (trail.written + room_));
    }
    char* end = &worker_.written_[trail.written];
    if (move.output == kIdentity) {
      const std::uint32_t* start = &worker_.starts_[position];
      trail.written += input_.copy(end, start[1] - start[0], start[0]);
    } else {
      trail.written += Write(move.output, end);
    }
    return !kGuarded || Guard(move, position, trail);
  }

  void End(std::span<const Ending> endings, Trail trail) {
    std::string& answers = worker_.answers_;
    for (const Ending& ending : endings) {
      full_ |= worker_.results_.size() == kMaxResults || size_ > kMaxBytes;
      if (full_) return;
      if (answers.size() < size_ + trail.written + room_)
        answers.resize(2 * (size_ + trail.written + room_));
      char* text = &answers[size_];
      std::uint32_t size = Copy(worker_.written_.data(), trail.written, text);
      for (const Label label : std::span(ending.outputs).first(ending.size))
        size += Write(label, text + size);
      worker_.results_.push_back({size_, size, trail.weight + ending.weight});
      size_ += size;
      worker_.cyclic_ |= trail.visits % 2 != 0;
    }
  }

 private:
  std::uint32_t Write(Label label, char* to) const {
    return Copy(texts_ + outputs_[label].begin, outputs_[label].size, to);
  }

  // Says whether flags and cycles let the path go on.
  [[gnu::always_inline]] bool Guard(const Move& move, int position, Trail& trail) {
    Diacritics& flags = worker_.flags_;
    const bool has_cycles = worker_.lookup_.has_cycles_;
    if (move.input < kFirstFlag && !has_cycles) return true;
    flags.Undo(trail.flag_changes);
    if (move.input >= kFirstFlag && !flags.Apply(move.input - kFirstFlag)) return false;
    trail.flag_changes = flags.changes();
    if (!has_cycles) return true;
    const CycleGuard::Verdict verdict = worker_.cycles_.Enter(
        trail.visits / 2,
        {move.lists, position + move.reads, flags.hash(), trail.written, trail.weight});
    trail.visits = (trail.visits + 2) | (verdict == CycleGuard::Verdict::kRepeated ? 1 : 0);
    return verdict != CycleGuard::Verdict::kStop;
  }

  Worker& worker_;
  std::string_view input_;
  const char* texts_;
  const Lookup::Text* outputs_;
  size_t room_;             // For the most that one call writes.
  std::uint32_t size_ = 0;  // Of the answers.
  bool full_ = false;
};

absl::Status Lookup::Worker::Apply(std::string_view input) {
  results_.clear();
  cyclic_ = false;
  if (input.size() > kMaxLookupInput) {
    return absl::InvalidArgumentError(
        absl::StrCat("the line is longer than ", kMaxLookupInput, " bytes"));
  }
  ABSL_RETURN_IF_ERROR(lookup_.tokenizer_.Split(input, labels_, starts_));
  const bool whole = lookup_.has_flags_ || lookup_.has_cycles_
                         ? Follower<true>(*this, input).Run()
                         : Follower<false>(*this, input).Run();
  if (!std::ranges::is_sorted(results_, {}, &Result::weight)) {
    std::ranges::stable_sort(results_, {}, &Result::weight);
  }
  if (whole) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      "the transducer gives this line too many paths, so its results are cut off");
}

}  // namespace wordkin
