#include "text/word.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <utility>

#include "absl/status/status_macros.h"
#include "absl/strings/str_format.h"

namespace wordkin {
namespace {

// Below this code point, every text is in NFC.
constexpr char32_t kFirstCombiningMark = 0x300;

UChar32 Icu(char32_t letter) { return static_cast<UChar32>(letter); }

// Soft hyphen, zero-width space, word joiner, byte order mark, and the marks of writing direction.
bool IsInvisible(char32_t letter) {
  return letter == 0xAD ||
         (letter >= 0x200B && (letter == 0x200B || letter == 0x2060 || letter == 0xFEFF ||
                               u_hasBinaryProperty(Icu(letter), UCHAR_BIDI_CONTROL)));
}

// In the European scripts, a joiner or non-joiner only steers a ligature. In others it is spelling.
bool SteersLigature(LettersView before, char32_t letter) {
  return (letter == 0x200C || letter == 0x200D) && !before.empty() && before.back() < 0x530;
}

bool IsPadding(char32_t letter) { return IsSpace(letter) || IsInvisible(letter); }

// Ĳ, ĳ, and the typesetter's ﬁ and its kin. Unlike œ, each is only a way to draw its letters.
bool IsLigature(char32_t letter) {
  return letter == 0x132 || letter == 0x133 || (letter >= 0xFB00 && letter <= 0xFB06);
}

// The typographic hyphen, breaking or not.
bool IsHyphen(char32_t letter) { return letter == 0x2010 || letter == 0x2011; }

// NFC has made one letter of a grave and the vowel that it stresses.
char32_t Unstressed(char32_t letter) {
  constexpr LettersView kStressed = U"ЀЍѐѝ";
  const size_t at = kStressed.find(letter);
  return at == LettersView::npos ? letter : U"ЕИеи"[at];
}

// Letters that NFC leaves alone.
bool IsPlainCyrillic(char32_t letter) {
  return letter >= 0x400 && letter < 0x460 && Unstressed(letter) == letter;
}

// Cyrillic texts mark stress with an acute or a grave, on a vowel. Neither is part of the spelling.
bool IsStressMark(char32_t base, char32_t mark) {
  constexpr LettersView kVowels = U"аеёиоуыэюяіїє";
  return (mark == 0x300 || mark == 0x301) && kVowels.find(ToLower(base)) != LettersView::npos;
}

// Normalises one segment at a time, so that each letter knows where it came from.
absl::Status Normalize(LettersView typed, Word& word) {
  UErrorCode error = U_ZERO_ERROR;
  const icu::Normalizer2* nfc = icu::Normalizer2::getNFCInstance(error);
  const icu::Normalizer2* nfkc = icu::Normalizer2::getNFKCInstance(error);
  if (U_FAILURE(error)) return absl::InternalError(u_errorName(error));
  int begin = 0;
  int size = static_cast<int>(typed.size());
  while (size > 0 && IsPadding(typed[size - 1])) --size;
  while (begin < size && IsPadding(typed[begin])) ++begin;
  while (begin < size) {
    icu::UnicodeString segment;
    int end = begin;
    do {
      if (!IsInvisible(typed[end]) && !IsStressMark(typed[begin], typed[end]) &&
          !SteersLigature(word.letters, typed[end])) {
        segment.append(IsHyphen(typed[end]) ? '-' : Icu(Unstressed(typed[end])));
      }
      ++end;
    } while (end < size && !nfc->hasBoundaryBefore(Icu(typed[end])));
    const icu::UnicodeString composed =
        (IsLigature(typed[begin]) ? nfkc : nfc)->normalize(segment, error);
    for (int at = 0; at < composed.length(); at = composed.moveIndex32(at, 1)) {
      word.letters.push_back(static_cast<char32_t>(composed.char32At(at)));
      word.offsets.push_back(begin);
    }
    begin = end;
  }
  word.offsets.push_back(size);
  return absl::OkStatus();
}

absl::Status TooLong() {
  return absl::InvalidArgumentError(
      absl::StrFormat("the word is longer than %d characters", kMaxWordLength));
}

absl::Status Decode(std::string_view text, Letters& letters) {
  letters.resize(text.size());
  size_t size = 0;
  const char* bytes = text.data();
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    UChar32 letter = 0;
    U8_NEXT(bytes, at, text.size(), letter);  // NOLINT: ICU's macro.
    if (letter < 0) {
      return absl::InvalidArgumentError(
          absl::StrFormat("invalid UTF-8 at byte %d (0x%02X); save the text as UTF-8", start + 1,
                          static_cast<unsigned char>(text[start])));
    }
    letters[size++] = static_cast<char32_t>(letter);
  }
  letters.resize(size);
  return absl::OkStatus();
}

char32_t FoldLetter(char32_t letter) {
  return letter == U'’' || letter == U'ʼ' ? U'\'' : ToLower(letter);
}

}  // namespace

absl::StatusOr<Word> Word::Parse(std::string_view text) {
  Word word;
  ABSL_RETURN_IF_ERROR(word.Assign(text));
  return word;
}

absl::Status Word::Assign(std::string_view text) {
  if (text.size() > size_t{kMaxWordLength} * U8_MAX_LENGTH) return TooLong();
  ABSL_RETURN_IF_ERROR(Decode(text, letters));
  if (letters.size() > kMaxWordLength) return TooLong();
  bool plain = true;
  for (const char32_t letter : letters) {
    if (letter < 0x20 || (letter >= 0x7F && letter < 0xA0)) {
      return absl::InvalidArgumentError(
          letter == '\t' ? "the word holds a tab"
          : letter == '\n' || letter == '\r'
              ? "the word holds a line break"
              : absl::StrFormat("the word holds the control character U+%04X",
                                static_cast<unsigned>(letter)));
    }
    plain = plain && (letter < kFirstCombiningMark || IsPlainCyrillic(letter)) &&
            !IsPadding(letter) && !IsLigature(letter);
  }
  offsets.clear();
  if (!plain) {
    ABSL_RETURN_IF_ERROR(Normalize(std::exchange(letters, {}), *this));
    if (letters.size() > kMaxWordLength) return TooLong();
  }
  folded = letters;
  for (char32_t& letter : folded) letter = FoldLetter(letter);
  casing = CasingOf(letters);
  return absl::OkStatus();
}

absl::StatusOr<Letters> DecodeUtf8(std::string_view text) {
  Letters letters;
  ABSL_RETURN_IF_ERROR(Decode(text, letters));
  return letters;
}

std::string ToUtf8(LettersView letters) {
  size_t size = 0;
  for (const char32_t letter : letters)
    size += 1 + (letter >= 0x80) + (letter >= 0x800) + (letter >= 0x10000);
  std::string text(size, 0);
  char* bytes = text.data();
  size = 0;
  for (const char32_t letter : letters)
    U8_APPEND_UNSAFE(bytes, size, letter);  // NOLINT: ICU's macro.
  return text;
}

size_t Width(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

Casing CasingOf(LettersView letters) {
  if (letters.empty() || !IsUpper(letters[0])) return Casing::kLower;
  const bool shouted = letters.size() > 1 && std::ranges::all_of(letters, [](char32_t letter) {
                         return ToUpper(letter) == letter;
                       });
  return shouted ? Casing::kUpper : Casing::kCapitalized;
}

Letters Fold(LettersView letters) {
  Letters folded(letters);
  for (char32_t& letter : folded) letter = FoldLetter(letter);
  return folded;
}

}  // namespace wordkin
