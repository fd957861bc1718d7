#include "tools/workbench/scaffold.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "fst/syntax.h"
#include "text/file_set.h"
#include "text/notes.h"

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

// The commonest words show at a glance whether the counts were read as they were meant.
std::string Summary(std::span<const LexiconItem> items) {
  constexpr size_t kShown = 5;
  std::vector<const LexiconItem*> counted;
  for (const LexiconItem& item : items) {
    if (item.frequency > 0) counted.push_back(&item);
  }
  std::ranges::stable_sort(counted, std::greater(), &LexiconItem::frequency);
  const auto tagged = std::ranges::count_if(items, [](auto& item) { return item.form.pos != 0; });
  std::string text = absl::StrCat(items.size(), " words, ", counted.size(), " with a frequency, ",
                                  tagged, " with a part of speech");
  for (size_t i = 0; i < std::min(kShown, counted.size()); ++i)
    absl::StrAppend(&text, i == 0 ? "; the commonest are " : ", ", counted[i]->folded);
  return text;
}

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
  std::map<std::string, std::string> files = {{"pack.toml", absl::Substitute(kManifest, language)},
                                              {"words.tsv", "word\tcount\tpos\n"},
                                              {".gitignore", "/.cache/\n/checkpoints/\n"}};
  std::vector<LexiconItem> items;
  if (!words.empty()) {
    ABSL_ASSIGN_OR_RETURN(items, ReadWordList(words));
    ABSL_ASSIGN_OR_RETURN(const Source list, Source::Read(words));
    files["words.tsv"] = list.text;
    Tell(Note::kSummary, absl::StrCat(words.string(), ": ", Summary(items)));
  }
  std::vector<Gold> golds;
  for (const fs::path& path : pairs) {
    ABSL_ASSIGN_OR_RETURN(golds.emplace_back(), Gold::Read(path));
    Tell(Note::kSummary, absl::StrCat(path.string(), ": ", golds.back().items.size(),
                                      " inputs for ", kTaskNames[Index(golds.back().task)]));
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
  FileSet placed;
  for (auto& [name, text] : files) placed[folder / name] = std::move(text);
  return CreateFileSet(folder, placed, /*alone=*/true);
}

}  // namespace wordkin
