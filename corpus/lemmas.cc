#include "corpus/lemmas.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "hybrid/pack.h"

namespace wordkin {
namespace {

// Taggers write these for a word that they do not know, often between signs: <unknown>, __UNDEF__.
constexpr std::string_view kPlaceholders[] = {"unknown", "unk", "undef", "none", "null",
                                              "nan",     "na",  "n/a",   "oov",  "pron"};

// Treebanks put these between the parts of a lemma, or between two lemmas.
constexpr auto kIsSeam = [](char32_t letter) {
  return static_cast<bool>((letter == '_') | (letter == '|') | (letter == '+') | (letter == '#'));
};

Word Parsed(std::string_view text) { return Word::Parse(text).value_or(Word()); }

bool StandsForNoLemma(std::string_view lemma, std::string_view form) {
  while (!lemma.empty() && absl::ascii_ispunct(lemma.front())) lemma.remove_prefix(1);
  while (!lemma.empty() && absl::ascii_ispunct(lemma.back())) lemma.remove_suffix(1);
  if (lemma.empty()) return true;
  if (lemma.size() > kPlaceholders[0].size() ||
      absl::StartsWithIgnoreCase(form, lemma.substr(0, 2)))
    return false;
  return std::ranges::any_of(
      kPlaceholders, [&](std::string_view each) { return absl::EqualsIgnoreCase(each, lemma); });
}

// The one that the engine takes for the form's lemma, or else the first. Empty if the pieces are
// rather the parts of one lemma, which together are no longer than a form of it.
std::string_view ChooseAlternative(std::string_view lemma, std::string_view form,
                                   std::string_view own) {
  const std::vector<std::string_view> lemmas = absl::StrSplit(lemma, '|', absl::SkipEmpty());
  if (lemmas.size() < 2) return {};
  if (const auto found = std::ranges::find(lemmas, own); found != lemmas.end()) return *found;
  return 2 * Width(lemma) > 3 * Width(form) ? lemmas[0] : "";
}

}  // namespace

std::string_view BareLemma(std::string_view lemma, std::string_view form) {
  if (lemma == form || lemma == "_") return lemma == "_" ? "" : lemma;
  if (form.empty()) return lemma == "<unknown>" || lemma == "__UNDEF__" ? "" : lemma;
  if (StandsForNoLemma(lemma, form)) return {};
  // The Prague treebanks' notes: lesní-1_^(comment), Praha_;G.
  for (size_t at = 1; (at = lemma.find('_', at)) < lemma.size() - 1; ++at) {
    if (absl::StrContains("^;:,", lemma[at + 1])) lemma = lemma.substr(0, at);
  }
  if (!absl::ascii_isdigit(lemma.back()) || std::ranges::any_of(form, absl::ascii_isdigit))
    return lemma;
  const size_t last = lemma.find_last_not_of("0123456789-_#`");
  return last == std::string_view::npos ? lemma : lemma.substr(0, last + 1);
}

bool NeedsForm(std::string_view lemma, std::string_view form) {
  bool has_seam = false;
  for (const char byte : lemma) has_seam |= kIsSeam(byte);
  if (lemma.empty() || has_seam) return true;
  return form.size() >= lemma.size() + 2 &&
         (form.size() >= 2 * lemma.size() || !form.starts_with(lemma.substr(0, 4)));
}

WordToAnalyse WholeWord(const Engine& engine, std::string_view lemma, std::string_view form,
                        bool is_noun) {
  Word given = Parsed(lemma);
  const bool split = std::erase_if(given.letters, kIsSeam) > 0;
  if (split && engine.pack().lexicon.Find(Fold(given.letters)) != nullptr)
    return {ToUtf8(given.letters)};
  const std::string own = engine.Lemmatize(form).value_or("");
  if (split) {
    const std::string_view chosen = ChooseAlternative(lemma, form, own);
    return {std::string(chosen.empty() ? form : chosen), !chosen.empty()};
  }
  // Participles and superlatives have short prefixes of their own.
  const size_t shortest = is_noun ? 2 : 4;
  for (const Word& whole : {Parsed(own), Parsed(form)}) {
    const size_t at = whole.folded.rfind(given.folded);
    if (at != Letters::npos && at >= shortest &&
        whole.folded.size() - at - given.folded.size() <= 2) {
      return {ToUtf8(LettersView(whole.letters).substr(0, at + given.folded.size()))};
    }
  }
  return {std::string(lemma)};
}

}  // namespace wordkin
