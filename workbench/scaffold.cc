#include "workbench/scaffold.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "fst/syntax.h"
#include "text/file.h"

namespace wordkin {
namespace {

namespace fs = std::filesystem;

// A word list has stray foreign letters, which rules need not name.
constexpr size_t kWordsForALetter = 2000;

constexpr std::string_view kManifest = R"(language = "$0"
grammar = "$0.rules"
lexicon = "words.tsv"
# `wordkin grammar import` and `wordkin train` write these two.
imported = "imported.rules"
induced = "induced.rules"
# Training learns from a sample of this size at most, which takes a few minutes.
examples = 20000

# Gold files, each with the weight of its words.
[train]
)";

constexpr std::string_view kGrammar =
    R"(! The word formation of "$0". A comment starts with an exclamation mark.
$1
! A rule says what it takes and what it makes, and then how the word looks. With a slot, which the
! `slots` line declares, it serves `derive` too:
!
!   slots AGENT
!   class Vowel = a e i o u
!   spelling silent-e: e -> 0 / _ + Vowel
!
!   rule er: verb -> noun, AGENT
!     form  STEM +er
!     spell silent-e
!     yes   bake -> baker
!     no    bake -> bakeer

! Two words of the word list, joined. A rule with more weight is believed less.
rule compound: any & any -> any, weight 2
  form STEM & STEM
)";

}  // namespace

std::string Declarations(std::span<const Gold> golds, std::span<const LexiconItem> words) {
  std::map<char32_t, size_t> counts;
  std::set<std::string> slots;
  size_t capitalized = 0;
  for (const LexiconItem& word : words) {
    const Letters letters = *DecodeUtf8(word.folded);
    for (const char32_t letter : letters) ++counts[letter];
    capitalized += word.form.capitals == 1 && (word.form.pos & kNoun) != 0 ? 1 : 0;
  }
  std::erase_if(
      counts, [&](const auto& letter) { return letter.second <= words.size() / kWordsForALetter; });
  for (const Gold& gold : golds) {
    for (const GoldItem& item : gold.items) {
      for (const char32_t letter : Fold(*DecodeUtf8(item.input + absl::StrJoin(item.answers, ""))))
        ++counts[letter];
      if (!item.slot.empty()) slots.insert(item.slot);
    }
  }
  if (counts.empty()) {
    for (char32_t letter = 'a'; letter <= 'z'; ++letter) ++counts[letter];
  }
  ++counts['-'];
  const auto nouns = std::ranges::count_if(
      words, [](const LexiconItem& word) { return (word.form.pos & kNoun) != 0; });
  Syntax syntax{.capitalized = static_cast<PosSet>(
                    2 * capitalized > static_cast<size_t>(nouns) ? kNoun | kName : kName),
                .slots = {slots.begin(), slots.end()}};
  for (const auto& [letter, count] : counts) {
    // A grammar cannot name a mark that is no word by itself.
    const LettersView alone(&letter, 1);
    if (letter != '"' && Word::Parse(ToUtf8(alone)).value_or(Word()).letters == alone)
      syntax.alphabet += letter;
  }
  return WriteDeclarations(syntax);
}

absl::Status StartPack(const std::string& language, const fs::path& folder, const fs::path& words,
                       std::span<const fs::path> pairs) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    return absl::AlreadyExistsError(
        absl::StrCat(folder.string(), " is there already; name another folder"));
  }
  std::map<std::string, std::string> files = {{"pack.toml", absl::Substitute(kManifest, language)},
                                              {"words.tsv", "word\tcount\tpos\n"},
                                              {".gitignore", "/.cache/\n/checkpoints/\n"}};
  std::vector<LexiconItem> items;
  if (!words.empty()) {
    ABSL_ASSIGN_OR_RETURN(items, ReadWordList(words));
    ABSL_ASSIGN_OR_RETURN(const Source list, Source::Read(words));
    files["words.tsv"] = list.text;
  }
  std::vector<Gold> golds;
  for (const fs::path& path : pairs) {
    ABSL_ASSIGN_OR_RETURN(golds.emplace_back(), Gold::Read(path));
    const std::string name =
        absl::StrCat("pairs", golds.size() > 1 ? absl::StrCat("-", golds.size()) : "", ".tsv");
    files[name] = golds.back().Text();
    absl::StrAppend(&files["pack.toml"], "\"", name, "\" = 1\n");
  }
  if (pairs.empty()) {
    files["pairs.tsv"] = "word\tparents\n";
    files["pack.toml"] += "\"pairs.tsv\" = 1\n";
  }
  files[language + ".rules"] = absl::Substitute(kGrammar, language, Declarations(golds, items));
  for (const auto& [name, text] : files) ABSL_RETURN_IF_ERROR(WriteFile(folder / name, text));
  return absl::OkStatus();
}

}  // namespace wordkin
