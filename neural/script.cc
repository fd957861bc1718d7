#include "neural/script.h"

#include <algorithm>
#include <utility>

#include "text/runs.h"

namespace wordkin {
namespace {

constexpr char32_t kCommonLetters = 0x500;

}  // namespace

Vocabulary::Vocabulary(LettersView letters, std::vector<std::string> slots)
    : emitted_({0, 1, 2, 3, kUnknown}),
      slots_(std::move(slots)),
      emissions_((kFirstLetter + static_cast<int>(letters.size()) + 15) / 16 * 16) {
  emitted_ += letters;
  for (int action = 0; action < std::ssize(emitted_); ++action) {
    numbers_.emplace_back(emitted_[action], action);
  }
  std::ranges::sort(numbers_);
  for (char32_t letter = 0; letter < kCommonLetters; ++letter) {
    common_numbers_.push_back(FindLetter(letter));
  }
}

int Vocabulary::Task(std::string_view slot) const {
  return 1 + static_cast<int>(std::ranges::find(slots_, slot) - slots_.begin());
}

int Vocabulary::FindLetter(char32_t letter) const {
  const auto found = std::ranges::lower_bound(numbers_, std::pair(letter, 0));
  return found != numbers_.end() && found->first == letter ? found->second : kUnknown;
}

void Vocabulary::AppendScript(LettersView input, LettersView output, Script& script) const {
  int cursor = 0;
  int written = 0;
  const auto emit_until = [&](int end) {
    for (; written < end; ++written) script.push_back(Letter(output[written]));
  };
  ForEachRun(input, output, [&](const Run& run) {
    emit_until(run.target_begin);
    if (run.source_begin > cursor) script.push_back(emissions_ + 2 * run.source_begin + 1);
    cursor = run.source_end();
    written = run.target_end();
    script.push_back(emissions_ + 2 * cursor);
  });
  emit_until(static_cast<int>(output.size()));
}

}  // namespace wordkin
