// Words as the engine sees them: validated, normalised and case-folded, with a way back to the
// text that the user typed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "text/characters.h"
#include "text/letters.h"

namespace wordkin {

// In code points. The longest dictionary words have fewer than 200.
inline constexpr int kMaxWordLength = 1024;

struct Word {
  // Refuses invalid UTF-8, control characters and over-long text. Drops surrounding spaces, stress
  // marks and invisible marks such as soft hyphens, so the word may come out empty.
  static absl::StatusOr<Word> Parse(std::string_view text);

  // The same, in this word's memory.
  absl::Status Assign(std::string_view text);

  // Where letter `index` (or the end of the word) stands in the typed text, in code points.
  int Offset(int index) const { return offsets.empty() ? index : offsets[index]; }

  Letters letters;  // NFC, in the typed letter case.
  Letters folded;   // Lower case, letter for letter: ß stays ß.
  Casing casing = Casing::kLower;
  std::vector<int> offsets;  // Empty where normalising moved nothing.
};

absl::StatusOr<Letters> DecodeUtf8(std::string_view text);
std::string ToUtf8(LettersView letters);
// Of UTF-8 text, in code points.
size_t Width(std::string_view text);

Casing CasingOf(LettersView letters);
Letters Fold(LettersView letters);

}  // namespace wordkin
