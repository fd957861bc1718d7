#include "neural/script.h"

#include <algorithm>
#include <utility>

#include "text/align.h"

namespace wordkin {
namespace {

constexpr int kFirstLetter = Vocabulary::kUnknown + 1;

}  // namespace

Letters ToOutput(const Word& input, std::span<const Letters> parts) {
  Letters output;
  for (const Letters& part : parts) {
    output += Fold(part);
    output += Mark(&part == &parts.back(), IsUpper(part[0]) != IsUpper(input.letters[0]));
  }
  return output;
}

absl::InlinedVector<OutputPart, 2> SplitOutput(LettersView output) {
  absl::InlinedVector<OutputPart, 2> parts;
  while (!output.empty()) {
    const size_t size = std::ranges::find_if(output, IsMark) - output.begin();
    const bool whole = size < output.size();
    parts.push_back({output.substr(0, size), whole, whole && IsLastMark(output[size]),
                     whole && output[size] % 2 == 1});
    output.remove_prefix(whole ? size + 1 : size);
  }
  return parts;
}

Vocabulary::Vocabulary(Letters letters, std::vector<std::string> slots)
    : letters_(std::move(letters)),
      slots_(std::move(slots)),
      emissions_((kFirstLetter + static_cast<int>(letters_.size()) + 15) / 16 * 16) {
  int number = kFirstLetter;
  for (const char32_t letter : letters_) numbers_[letter] = number++;
}

int Vocabulary::Task(std::string_view slot) const {
  return 1 + static_cast<int>(std::ranges::find(slots_, slot) - slots_.begin());
}

int Vocabulary::Letter(char32_t letter) const {
  if (IsMark(letter)) return static_cast<int>(letter);
  const auto found = numbers_.find(letter);
  return found == numbers_.end() ? kUnknown : found->second;
}

bool Vocabulary::CanRun(int action) const {
  return action >= emissions_ ||
         (action != kUnknown && std::cmp_less(action - kFirstLetter, letters_.size()));
}

Script Vocabulary::ToScript(LettersView input, LettersView output) const {
  Script script;
  int cursor = 0;
  int written = 0;
  const auto emit_until = [&](int end) {
    for (; written < end; ++written) script.push_back(Letter(output[written]));
  };
  for (const auto& run : Align(input, output)) {
    emit_until(run.target_begin);
    if (run.source_begin > cursor) script.push_back(emissions_ + 2 * run.source_begin + 1);
    cursor = run.source_end();
    written = run.target_end();
    script.push_back(emissions_ + 2 * cursor);
  }
  emit_until(static_cast<int>(output.size()));
  return script;
}

Letters Vocabulary::Run(LettersView input, std::span<const int> script) const {
  Letters output;
  int cursor = 0;
  for (const int action : script) {
    const int next = CursorAfter(action, cursor);
    if (action < kMarks) {
      output += static_cast<char32_t>(action);
    } else if (action < emissions_) {
      output += letters_[action - kFirstLetter];
    } else if (action % 2 == 0) {
      output += input.substr(cursor, next - cursor);
    }
    cursor = next;
  }
  return output;
}

}  // namespace wordkin
