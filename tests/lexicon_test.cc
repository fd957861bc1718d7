#include "fst/lexicon.h"

#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "fst/lexicon_compiler.h"
#include "fst/locator.h"
#include "tests/support.h"

namespace wordkin {
namespace {

using testing::HasSubstr;

absl::StatusOr<std::string> Compile(std::string_view table) {
  return CompileLexicon(TempFolder().Write("words.tsv", table));
}

TEST(Lexicon, AgreesWithAMapOnRandomWords) {
  std::mt19937 random(1);
  const Letters alphabet = U"abäя𐌰";
  std::map<Letters, int> words;
  for (int i = 0; i < 2000; ++i) words[RandomWord(random, alphabet, 1, 6)] = i % 8;
  std::string table = "word\tfrequency\n";
  for (const auto& [word, zipf] : words) absl::StrAppend(&table, ToUtf8(word), "\t", zipf, "\n");
  const std::string bytes = Must(Compile(table));
  const Lexicon lexicon = Must(Lexicon::Parse(bytes));
  for (int i = 0; i < 10000; ++i) {
    const Letters word = RandomWord(random, alphabet, 1, 7);
    const auto next = words.lower_bound(word);
    ASSERT_EQ(lexicon.Walk(word).alive(), next != words.end() && next->first.starts_with(word));
    const auto end = words.lower_bound(word + U'\U0010FFFF');
    ASSERT_EQ(lexicon.Longer(lexicon.Walk(word)), std::distance(words.upper_bound(word), end));
    const Entry* entry = lexicon.Find(word);
    ASSERT_EQ(entry == nullptr ? -1 : entry->frequency / kZipfSteps,
              words.contains(word) ? words[word] : -1);
  }
}

// Letters beyond the commonest share a digit of the automaton, and here one of them takes three.
TEST(Lexicon, KeepsAndOrdersWordsOfThousandsOfLetters) {
  std::set<Letters> words;
  std::mt19937 random(1);
  for (char32_t rare = U'一'; rare < U'一' + 5000; ++rare) {
    words.insert(RandomWord(random, U"aя𐌰", 0, 2) + rare + RandomWord(random, U"aя", 0, 2));
  }
  std::string table = "word\n";
  for (const Letters& word : words) table += ToUtf8(word) + "\n";
  const std::string bytes = Must(Compile(table));
  const Lexicon lexicon = Must(Lexicon::Parse(bytes));
  auto expected = words.begin();
  lexicon.ForEach([&](LettersView word, const Entry& entry) {
    ASSERT_TRUE(word == *expected++);
    EXPECT_EQ(lexicon.Find(word), &entry);
    EXPECT_TRUE(lexicon.Spelling(lexicon.Forms(&entry)[0]) == word);
  });
  EXPECT_TRUE(expected == words.end());
  EXPECT_EQ(lexicon.Find(U"b"), nullptr);
}

TEST(Lexicon, KeepsEachSpellingOfAWord) {
  const std::string bytes = Must(Compile("word\tpos\nessen\tverb\nEssen\tnoun\nEssen\tname\n"));
  const Lexicon lexicon = Must(Lexicon::Parse(bytes));
  const Entry* entry = lexicon.Find(U"essen");
  ASSERT_EQ(lexicon.Forms(entry).size(), 2);
  EXPECT_EQ(PosName(lexicon.FindForm(entry, U"essen")->pos), "verb");
  EXPECT_EQ(lexicon.FindForm(entry, U"Essen")->pos, kNoun | kName);
  EXPECT_EQ(lexicon.FindForm(entry, U"ESSEN"), nullptr);
}

TEST(Lexicon, CountsWordsThatStartAndEndAlike) {
  const std::string bytes = Must(Compile("word\nhaus\nhausen\nhaustür\nhausboot\nrathaus\n"));
  const Entry entry = *Must(Lexicon::Parse(bytes)).Find(U"haus");
  EXPECT_EQ(entry.starts, 16);
  EXPECT_EQ(entry.ends, 8);
}

TEST(Lexicon, ListsItsWordsInOrder) {
  const std::string bytes = Must(Compile("word\nяб\nab\nA\nя\n"));
  std::vector<Letters> words;
  Must(Lexicon::Parse(bytes)).ForEach([&](LettersView word, const Entry&) {
    words.emplace_back(word);
  });
  EXPECT_THAT(words, testing::ElementsAre(U"a", U"ab", U"я", U"яб"));
}

TEST(Lexicon, LinksFormsToLemmasAndVariantsToStandards) {
  const std::string bytes =
      Must(Compile("word\tlemma\tstandard\nfuß\nFuß\nFüße\tFuß\nFuss\t\tFuß\n"));
  const Lexicon lexicon = Must(Lexicon::Parse(bytes));
  const auto form = [&](LettersView word) {
    return lexicon.FindForm(lexicon.Find(Fold(word)), word);
  };
  EXPECT_EQ(lexicon.Lemma(form(U"Füße")), form(U"Fuß"));
  EXPECT_EQ(lexicon.Standard(form(U"Fuss")), form(U"Fuß"));
  EXPECT_EQ(lexicon.Spelling(*form(U"Fuß")), U"Fuß");
  EXPECT_EQ(lexicon.Standard(form(U"Füße")), nullptr);
  EXPECT_EQ(lexicon.Lemma(form(U"Fuss")), nullptr);
  EXPECT_EQ(lexicon.Lemma(form(U"Fuß")), nullptr);
}

TEST(Lexicon, GuessesALemmaFromTheLongestEnding) {
  std::string table = "word\tlemma\n";
  for (char first = 'a'; first <= 'j'; ++first) {
    absl::StrAppendFormat(&table, "%1$cly\n%1$clies\t%1$cly\n%1$cat\n%1$cats\t%1$cat\n", first);
  }
  const std::string bytes = Must(Compile(table));
  const LemmaGuesser endings = Must(Lexicon::Parse(bytes)).lemma_guesser();
  EXPECT_EQ(endings.Guesses(U"zollies").at(0).reduction.Apply(U"zollies"), U"zolly");
  EXPECT_EQ(endings.Guesses(U"zorks").at(0).reduction.Apply(U"zorks"), U"zork");
  EXPECT_EQ(endings.Guesses(U"zorks").at(0).percent, 50);
  EXPECT_TRUE(endings.Guesses(U"zolly").at(0).reduction.empty());
}

TEST(Lexicon, BadRowsNameTheirLine) {
  EXPECT_THAT(ErrorOf(Compile("word\tpos\na\tnoun\nb\tnown\n")), HasSubstr("words.tsv:3: 'nown'"));
  EXPECT_THAT(ErrorOf(Compile("word\tfrequency\na\t1200\n")), HasSubstr("words.tsv:2: '1200'"));
  EXPECT_THAT(ErrorOf(Compile("word\tlemma\na\nas\tb\n")),
              HasSubstr("words.tsv:3: 'b' has no row"));
  EXPECT_THAT(ErrorOf(Compile("word\nB\xE4r\n")), HasSubstr("words.tsv:2: invalid UTF-8"));
}

TEST(Locator, CountsWhatAPlainSearchOfTheWordsCounts) {
  std::mt19937 random(1);
  std::set<Letters> words;
  while (words.size() < 300) words.insert(RandomWord(random, U"abж", 1, 7));
  std::string list;
  for (const Letters& word : words) list += ToUtf8(word) + '\n';
  const std::string bytes = Must(CompileLexicon(TempFolder().Write("words.txt", list)));
  const Lexicon lexicon = Must(Lexicon::Parse(bytes));
  std::vector<Letters> asked(200);
  std::vector<Location> locations(asked.size());
  Locator locator;
  for (size_t i = 0; i < asked.size(); ++i)
    locator.Add(asked[i] = RandomWord(random, U"ababжx", 1, 8), /*both_ways=*/true, locations[i]);
  locator.Run(lexicon);
  for (size_t i = 0; i < asked.size(); ++i) {
    EXPECT_EQ(locations[i].entry, lexicon.Find(asked[i]));
    for (size_t at = 0; at <= asked[i].size(); ++at) {
      const Letters start = asked[i].substr(0, at), end = asked[i].substr(at);
      EXPECT_EQ(locations[i].starts.at(at).is_word, lexicon.Find(start) != nullptr);
      EXPECT_EQ(locations[i].ends.at(at).is_word, lexicon.Find(end) != nullptr);
      EXPECT_EQ(locations[i].starts.at(at).longer,
                std::ranges::count_if(words, [&](const Letters& word) {
                  return word != start && word.starts_with(start);
                }));
      EXPECT_EQ(locations[i].ends.at(at).longer,
                std::ranges::count_if(words, [&](const Letters& word) {
                  return word != end && word.ends_with(end);
                }));
    }
  }
}

}  // namespace
}  // namespace wordkin
