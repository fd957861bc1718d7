#include "text/characters.h"

#include <unicode/uchar.h>

namespace wordkin {

Character Character::Ask(char32_t letter) {
  const auto point = static_cast<UChar32>(letter);
  return {static_cast<char32_t>(u_tolower(point)), static_cast<char32_t>(u_toupper(point)),
          u_isUAlphabetic(point) != 0, u_isalnum(point) != 0,
          letter < 0x80 ? letter == ' ' || letter == '\t' : u_isUWhiteSpace(point) != 0};
}

// It is filled before any static object of a program that uses the library.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): ICU is C, and throws nothing.
[[gnu::init_priority(101)]] const std::array<Character, 0x500> Character::kCommon = []() noexcept {
  std::array<Character, 0x500> characters{};
  for (char32_t letter = 0; letter < characters.size(); ++letter) characters[letter] = Ask(letter);
  return characters;
}();

}  // namespace wordkin
