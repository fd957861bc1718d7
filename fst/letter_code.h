// Writes the letters of one lexicon as digits of base 64, in the order of their code points. A
// common letter is one digit; rare neighbours share a digit, and further ones tell them apart.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "text/word.h"

namespace wordkin {

// Points into the bytes that it was parsed from. A default one knows no letter.
class LetterCode {
 public:
  static constexpr unsigned kBase = 64;

  LetterCode() { singles_.fill(kBase); }

  // Appends the sections that Take removes.
  static void Compile(std::span<const Letters> words, std::string& bytes);
  static absl::StatusOr<LetterCode> Take(std::string_view& bytes);

  // The quick way for most letters: their one digit. For the others, kBase.
  unsigned Single(char32_t letter) const {
    return letter < singles_.size() ? singles_[letter] : kBase;
  }
  // Appends nothing for a letter that the lexicon lacks.
  void Encode(char32_t letter, std::string& digits) const;
  // Appends to `letters`, and stops at digits that are no letter.
  void Decode(std::string_view digits, Letters& letters) const;

 private:
  // The letters that start with this digit.
  std::span<const char32_t> Group(size_t digit) const {
    return alphabet_.subspan(bounds_[digit], bounds_[digit + 1] - bounds_[digit]);
  }

  std::span<const char32_t> alphabet_;
  std::span<const std::uint32_t> bounds_;  // Of the groups in the alphabet.
  std::array<std::uint8_t, 0x1200> singles_{};
};

}  // namespace wordkin
