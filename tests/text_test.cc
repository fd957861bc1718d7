#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/support.h"
#include "text/align.h"
#include "text/counts.h"
#include "text/table.h"

namespace wordkin {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Word, ComposesAndFoldsButKeepsSharpS) {
  const Word word = Must(Word::Parse("Fu\u0308ßchen"));
  EXPECT_EQ(ToUtf8(word.letters), "Füßchen");
  EXPECT_EQ(ToUtf8(word.folded), "füßchen");
  EXPECT_EQ(word.casing, Casing::kCapitalized);
}

TEST(Word, OffsetsLeadBackToTheTypedText) {
  const Word word = Must(Word::Parse(" a\u0308b\u00ADc "));
  EXPECT_EQ(ToUtf8(word.letters), "äbc");
  EXPECT_THAT(word.offsets, ElementsAre(1, 3, 5, 6));
}

TEST(Word, DropsStressMarksAndPartsLigatures) {
  const auto letters = [](std::string_view text) {
    return ToUtf8(Must(Word::Parse(text)).letters);
  };
  EXPECT_EQ(letters("мо\u0300локо\u0301"), "молоко");
  EXPECT_EQ(letters("е\u0308\u0301ж и\u0306од"), "ёж йод");
  EXPECT_EQ(letters("к\u0301 e\u0323\u0301"), "ќ ẹ\u0301");
  EXPECT_EQ(letters("Ĳs ﬁ œ"), "IJs fi œ");
  EXPECT_THAT(Must(Word::Parse("ĳs")).offsets, ElementsAre(0, 0, 1, 2));
}

TEST(Respell, KeepsTheWayBackToTheTypedText) {
  EXPECT_THAT(Respell(Must(Word::Parse(" Fusses")), U"Fuß").offsets, ElementsAre(1, 2, 3, 7));
  EXPECT_THAT(Respell(Must(Word::Parse("men")), U"manner").offsets,
              ElementsAre(0, 1, 2, 3, 3, 3, 3));
}

TEST(Word, RefusesWhatIsNoWord) {
  EXPECT_THAT(ErrorOf(Word::Parse("B\xE4ume")), HasSubstr("invalid UTF-8 at byte 2 (0xE4)"));
  EXPECT_THAT(ErrorOf(Word::Parse("\xED\xA0\x80")), HasSubstr("invalid UTF-8"));
  EXPECT_THAT(ErrorOf(Word::Parse("a\x01")), HasSubstr("U+0001"));
  EXPECT_THAT(ErrorOf(Word::Parse(std::string(kMaxWordLength + 1, 'a'))), HasSubstr("longer than"));
  EXPECT_TRUE(Word::Parse(std::string(kMaxWordLength, 'a')).ok());
}

TEST(Align, FindsRunsOnBothSidesOfAStemChange) {
  std::vector<std::string> shared;
  const Letters source = U"gänsefeder";
  for (const auto& run : Align(source, U"gans feder")) {
    shared.push_back(ToUtf8(source.substr(run.source_begin, run.size)));
  }
  EXPECT_THAT(shared, ElementsAre("g", "ns", "feder"));
}

TEST(Recase, CarriesCapitalsOver) {
  const auto recase = [](std::string_view source, LettersView target, Initial initial) {
    return ToUtf8(Recase(Must(Word::Parse(source)), target, initial));
  };
  EXPECT_EQ(recase("Rao-Blackwellize", U"rao-blackwellization", Initial::kAsSource),
            "Rao-Blackwellization");
  EXPECT_EQ(recase("American", U"un-american", Initial::kAsSource), "un-American");
  EXPECT_EQ(recase("Glück", U"unglück", Initial::kUpper), "Unglück");
  EXPECT_EQ(recase("Kind", U"kindlich", Initial::kLower), "kindlich");
  EXPECT_EQ(recase("EU-Recht", U"eu", Initial::kLower), "EU");
}

// The rows as "word=tag" with spaces between them, or the error.
std::string ReadRows(std::string_view text) {
  constexpr Column kColumns[] = {{"word"}, {"tag"}, {"note", false}};
  const std::optional<Header> header = Header::Find(text, kColumns);
  if (!header) return "no header";
  std::vector<std::string> rows;
  const absl::Status status = ReadTable("t", *header, kColumns, [&](const Row& row) {
    rows.push_back(absl::StrCat(row[0], "=", row[1], row[2]));
    return absl::OkStatus();
  });
  return status.ok() ? absl::StrJoin(rows, " ") : std::string(status.message());
}

TEST(Table, ReadsFilesAsPeopleSaveThem) {
  for (const std::string_view text :
       {"word\ttag\na\t1\nb\t2\n", "\xEF\xBB\xBFword\ttag\r\na\t1\r\nb\t2",
        "word\ttag\ra\t1\rb\t2\r", "My words\n\nTAG; Word\n1; a\n;\n2; b;\n",
        "\"word\",\"tag\"\n\"a\",\"1\"\n\n\"b\",2\n"}) {
    EXPECT_EQ(ReadRows(text), "a=1 b=2") << text;
  }
}

TEST(Table, ErrorsNameTheLine) {
  EXPECT_EQ(ReadRows("word\ttag\na\t1\nb\n"), "t:3: the cell 'tag' is empty");
  EXPECT_EQ(ReadRows("word\ttag\na\t1\t2\n"), "t:2: 3 cells, but the header has 2");
}

TEST(Table, ARowIsNotTakenForTheHeader) {
  constexpr Column kWord[] = {{"word"}};
  for (const char* text : {"a\t1\n", "a\t1\nword\t2\n", "a\tnoun\nword\tnoun\nb\tverb\n"})
    EXPECT_FALSE(Header::Find(text, kWord)) << text;
  EXPECT_TRUE(Header::Find("corpus\tmine\nword\tcount\nb\t2\n", kWord));
}

TEST(Table, ReadsBackWhatItWrites) {
  std::mt19937 random(14);
  for (int round = 0; round < 500; ++round) {
    const auto cell = [&] { return ToUtf8(U"x" + RandomWord(random, U"a\",;\t\n ", 0, 5) + U"x"); };
    const std::vector<std::vector<std::string>> rows = {{"word", "tag"}, {cell(), cell()}};
    const auto looks_like_rows = [](const std::string& text) {
      return absl::StrContains(text, '\t') && absl::StrContains(text, '\n');
    };
    for (const std::string_view name : {"t.tsv", "t.csv"}) {
      if (name == "t.tsv" && std::ranges::any_of(rows[1], looks_like_rows)) continue;
      EXPECT_EQ(ReadRows(WriteTable(rows, name)), rows[1][0] + "=" + rows[1][1]) << name;
    }
  }
}

TEST(NumberNotation, AColumnShowsWhatItsMarksMean) {
  const auto first = [](std::initializer_list<std::string_view> cells) {
    NumberNotation notation;
    for (const std::string_view cell : cells) notation.Observe(cell);
    return notation.Parse(*cells.begin()).value_or(-1);
  };
  EXPECT_EQ(first({"35,000", "800"}), 35000);
  EXPECT_EQ(first({"35.000", "800"}), 35000);
  EXPECT_EQ(first({"1 234 567"}), 1234567);
  EXPECT_EQ(first({"35.250", "0.5"}), 35.25);
  EXPECT_EQ(first({"1.234,5"}), 1234.5);
}

}  // namespace
}  // namespace wordkin
