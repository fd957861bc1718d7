#include "corpus/word_finder.h"

#include <unicode/brkiter.h>
#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include <algorithm>
#include <array>

#include "absl/status/status_macros.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "hybrid/pack.h"
#include "hybrid/pipeline/casing.h"

namespace wordkin {
namespace {

constexpr std::string_view kHyphens[] = {"-", "\u2010", "\u2011"};
// These join an ending to its word, so that one spelling stands for two genders or numbers. ICU
// breaks at all but the last two.
constexpr std::string_view kEndingMarks[] = {"*", ":", "/", "/-", "(", "_", "·"};
// In letters.
constexpr size_t kLongestEnding = 5;
constexpr size_t kLongestClitic = 2;
// In bytes. Nothing longer is searched for clitics or endings.
constexpr size_t kLongestWord = 200;

// A sign is no part of a word at whose edge it stands.
enum ByteKind : std::uint8_t { kOtherByte, kLetter, kSign };

ByteKind KindOf(char byte) {
  static constexpr auto kKinds = [] {
    std::array<ByteKind, 256> kinds{};
    for (int letter = 'a'; letter <= 'z'; ++letter)
      kinds[letter] = kinds[letter - 'a' + 'A'] = kLetter;
    for (const unsigned char sign : std::string_view(".,;:!?()[]\"-")) kinds[sign] = kSign;
    return kinds;
  }();
  return kKinds[static_cast<unsigned char>(byte)];
}

// Whether the bytes are a Latin or Cyrillic letter.
bool IsPlainLetter(std::string_view bytes) {
  if (bytes.size() < 2 || (bytes[0] & 0xE0) != 0xC0 || (bytes[1] & 0xC0) != 0x80) return false;
  const char32_t letter = (bytes[0] & 0x1F) << 6 | (bytes[1] & 0x3F);
  return ((letter >= 0xC0 && letter < 0x250) || (letter >= 0x400 && letter < 0x480)) &&
         IsAlphabetic(letter);
}

bool IsIn(std::span<const std::string_view> texts, std::string_view text) {
  return std::ranges::count(texts, text) > 0;
}

int FrequencyOf(const Lexicon& lexicon, LettersView folded) {
  const Entry* entry = lexicon.Find(folded);
  return entry == nullptr ? 0 : entry->frequency;
}

// As a lemma, or as a form of one.
bool IsInDictionary(const Lexicon& lexicon, LettersView folded) {
  return std::ranges::any_of(lexicon.Forms(lexicon.Find(folded)), [](const Form& form) {
    return IsListed(&form) || (form.pos & kInflected) != 0;
  });
}

// Removes one that the grammar declares, and says whether there was any.
bool DropDeclaredClitic(const Pack& pack, LettersView& word) {
  for (const LettersView clitic : pack.grammar.clitics()) {
    const bool follows = !IsAlphabetic(clitic[0]);
    if (word.size() <= clitic.size() ||
        !(follows ? word.ends_with(clitic) : word.starts_with(clitic)))
      continue;
    if (IsInDictionary(pack.lexicon, word)) return false;
    follows ? word.remove_suffix(clitic.size()) : word.remove_prefix(clitic.size());
    return true;
  }
  return false;
}

// In any language, one or two letters at an apostrophe are a word of their own (l'homme,
// teacher's). If the whole is commoner than the rest, that rest is no word (isn't), and goes too.
bool DropShortClitic(const Lexicon& lexicon, LettersView& word) {
  for (const size_t at : {word.rfind('\''), word.find('\'')}) {
    if (at == LettersView::npos) return false;
    const LettersView before = word.substr(0, at), after = word.substr(at + 1);
    if (std::min(before.size(), after.size()) > kLongestClitic) continue;
    const LettersView host = before.size() >= after.size() ? before : after;
    word = FrequencyOf(lexicon, word) > FrequencyOf(lexicon, host) ? word.substr(0, 0) : host;
    return true;
  }
  return false;
}

std::string_view WithoutClitics(const Polyglot& polyglot, std::string_view word) {
  // The typographic apostrophe and hyphens start with the last of these bytes.
  if (word.size() > kLongestWord || word.find_first_of("'-\xE2") == std::string_view::npos)
    return word;
  const Pack& pack = polyglot.Guess({word}).engine.pack();
  const Letters letters = *DecodeUtf8(word);
  Letters folded = Fold(letters);
  std::ranges::replace_if(folded, [](char32_t c) { return c == 0x2010 || c == 0x2011; }, '-');
  LettersView host = folded;
  while (DropDeclaredClitic(pack, host) || DropShortClitic(pack.lexicon, host)) continue;
  const auto bytes = [&](const char32_t* place) {
    return ToUtf8(LettersView(letters).substr(0, place - folded.data())).size();
  };
  return word.substr(0, bytes(host.end())).substr(bytes(host.begin()));
}

}  // namespace

struct WordFinder::Breaks {
  UErrorCode error = U_ZERO_ERROR;
  std::unique_ptr<icu::BreakIterator> iterator{
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), error)};
};

WordFinder::WordFinder(const Polyglot& polyglot) : polyglot_(polyglot) {}

WordFinder::~WordFinder() = default;

// The start of `rest` must make a form of the word. After a star or a colon, more may follow it
// (Lehrer:innenzimmer).
bool WordFinder::Continues(std::string_view word, std::string_view mark,
                           std::string_view rest) const {
  if (!IsIn(kEndingMarks, mark) || word.size() + rest.size() > kLongestWord) return false;
  const Letters ending = *DecodeUtf8(rest);
  if (ending.empty() || !IsAlphabetic(ending[0]) || IsUpper(ending[0])) return false;
  if (mark == "*") return true;
  const Lexicon& lexicon = polyglot_.Guess({word}).engine.pack().lexicon;
  const Letters stem = Fold(*DecodeUtf8(word));
  if (ending.size() > kLongestEnding && mark != ":" && mark != "_") return false;
  return IsInDictionary(lexicon, stem + ending.substr(0, kLongestEnding));
}

// ICU breaks at hyphens and at most of the marks, and the pieces are put together again here.
void WordFinder::Add(std::string_view piece, std::vector<TextWord>& words) const {
  if (words.empty()) return words.push_back({piece});
  TextWord& last = words.back();
  const std::string_view gap(last.shown.end(), piece.begin());
  const bool hyphen = IsIn(kHyphens, gap);
  const std::string_view so_far = last.fused.empty() ? last.shown : last.fused;
  if (!hyphen && !Continues(so_far, gap, piece)) return words.push_back({piece});
  if (!hyphen && last.fused.empty()) last.fused = last.shown;
  if (!last.fused.empty()) absl::StrAppend(&last.fused, hyphen ? gap : "", piece);
  last.shown = {last.shown.begin(), piece.end()};
}

absl::Status WordFinder::AskIcu(std::string_view stretch, std::vector<TextWord>& all) {
  if (!breaks_) breaks_ = std::make_unique<Breaks>();
  UErrorCode& error = breaks_->error;
  const icu::LocalUTextPointer text(
      utext_openUTF8(nullptr, stretch.data(), stretch.size(), &error));
  if (U_FAILURE(error)) return absl::InternalError(u_errorName(error));
  icu::BreakIterator& breaks = *breaks_->iterator;
  breaks.setText(text.getAlias(), error);
  std::vector<TextWord> words;
  for (int begin = breaks.first(), end = 0; (end = breaks.next()) != icu::BreakIterator::DONE;
       begin = end) {
    if (breaks.getRuleStatus() < UBRK_WORD_NONE_LIMIT) continue;
    std::string_view piece = stretch.substr(begin, end - begin);
    for (const std::string_view mark : std::span(kEndingMarks).last(2)) {
      const size_t at = piece.find(mark);
      if (at == std::string_view::npos || at == 0 ||
          !Continues(piece.substr(0, at), mark, piece.substr(at + mark.size()))) {
        continue;
      }
      Add(piece.substr(0, at), words);
      piece.remove_prefix(at + mark.size());
    }
    Add(piece, words);
  }
  for (TextWord& word : words) {
    if (word.fused.empty()) {
      word.shown = WithoutClitics(polyglot_, word.shown);
    } else if (absl::StrContains(word.shown, '(') && word.shown.end() != stretch.end() &&
               *word.shown.end() == ')') {
      word.shown = {word.shown.begin(), word.shown.size() + 1};
    }
  }
  std::ranges::copy_if(words, std::back_inserter(all),
                       [](const TextWord& word) { return !word.shown.empty(); });
  return absl::OkStatus();
}

// Spaces always end a word, and most words are plain letters with at most some signs round them.
absl::Status WordFinder::Find(std::string_view line, std::vector<TextWord>& words, bool shortcuts) {
  words.clear();
  if (!shortcuts) {
    ABSL_RETURN_IF_ERROR(DecodeUtf8(line).status());
    return AskIcu(line, words);
  }
  const auto skip = [&](size_t at, ByteKind kind) {
    while (at < line.size() && KindOf(line[at]) == kind) ++at;
    return at;
  };
  for (size_t start = 0, end = 0; start < line.size(); start = end + 1) {
    const size_t begin = skip(start, kSign);
    size_t letters = skip(begin, kLetter);
    while (IsPlainLetter(line.substr(letters, 2))) letters = skip(letters + 2, kLetter);
    end = skip(letters, kSign);
    if (end == line.size() || line[end] == ' ') {
      if (letters > begin) words.push_back({line.substr(begin, letters - begin)});
      continue;
    }
    end = std::min(line.find(' ', end), line.size());
    // A combining mark belongs to the space before it.
    const std::string_view stretch = line.substr(0, end).substr(start - (start > 0 ? 1 : 0));
    if (!DecodeUtf8(stretch).ok()) return DecodeUtf8(line).status();
    ABSL_RETURN_IF_ERROR(AskIcu(stretch, words));
  }
  return absl::OkStatus();
}

}  // namespace wordkin
