// Words as the engine sees them: validated, normalised and case-folded, with a way back to the
// text that the user typed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace wordkin {

using Letters = std::u32string;
using LettersView = std::u32string_view;

// In code points. The longest dictionary words have fewer than 200.
inline constexpr int kMaxWordLength = 1024;

enum class Casing : std::uint8_t { kLower, kCapitalized, kUpper };

struct Word {
  // Refuses invalid UTF-8, control characters and over-long text. Drops surrounding spaces, stress
  // marks and invisible marks such as soft hyphens, so the word may come out empty.
  static absl::StatusOr<Word> Parse(std::string_view text);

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

char32_t ToLower(char32_t letter);
char32_t ToUpper(char32_t letter);
bool IsUpper(char32_t letter);
bool IsAlphabetic(char32_t letter);
bool IsAlphanumeric(char32_t letter);
bool IsSpace(char32_t letter);
Casing CasingOf(LettersView letters);
Letters Fold(LettersView letters);
// At most `count`.
LettersView Last(LettersView letters, size_t count);

}  // namespace wordkin
