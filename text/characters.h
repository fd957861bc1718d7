// What Unicode says of single characters. ICU's answers for the European scripts are kept at hand.
#pragma once

#include <array>

namespace wordkin {

struct Character {
  static Character Of(char32_t letter) {
    return letter < kCommon.size() ? kCommon[letter] : Ask(letter);
  }
  static Character Ask(char32_t letter);
  static const std::array<Character, 0x500> kCommon;

  char32_t lower;
  char32_t upper;
  bool alphabetic;
  bool alphanumeric;
  bool space;
};

inline char32_t ToLower(char32_t letter) { return Character::Of(letter).lower; }
inline char32_t ToUpper(char32_t letter) { return Character::Of(letter).upper; }
inline bool IsUpper(char32_t letter) { return ToLower(letter) != letter; }
inline bool IsAlphabetic(char32_t letter) { return Character::Of(letter).alphabetic; }
inline bool IsAlphanumeric(char32_t letter) { return Character::Of(letter).alphanumeric; }
inline bool IsSpace(char32_t letter) { return Character::Of(letter).space; }

}  // namespace wordkin
