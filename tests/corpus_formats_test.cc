// `annotate` and `parent` on each format: what they add, and that they keep all else.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "corpus/word_finder.h"
#include "tests/cli_support.h"

namespace wordkin {
namespace {

using testing::HasSubstr;

// Test texts have → for a tab.
std::string Tabs(std::string_view text) { return absl::StrReplaceAll(text, {{"→", "\t"}}); }

class Formats : public Cli {
 protected:
  std::string Annotate(std::string_view flags, std::string_view input) {
    EXPECT_EQ(Shell(absl::StrCat("wordkin annotate ", flags), Tabs(input)), 0) << err_;
    return absl::StrReplaceAll(out_, {{"\t", "→"}});
  }

  // The MISC that a token gets.
  std::string Misc(std::string_view flags, std::string_view fields, std::string_view misc = "_") {
    const std::string line = absl::StrCat("1→", fields, "→_→_→0→root→_→");
    const std::string out =
        Annotate(absl::StrCat("--input-format conllu ", flags), absl::StrCat(line, misc, "\n"));
    EXPECT_THAT(out, testing::StartsWith(line));
    return out.substr(line.size(), out.size() - line.size() - 1);
  }
};

TEST_F(Formats, ConlluGainsTwoKeysOnceAndLosesNothing) {
  const std::string before =
      "\xEF\xBB\xBF# text = Haustür\r\n1-2→zur→_→_→_→_→_→_→_→_\r\n1→zu→zu→ADP→_→_→3→case→_→_\r\n"
      "3→Haustüren→Haustür→NOUN→_→_→0→root→_→{}\r\n3.1→Haustür→Haustür→NOUN→_→_→_→_→0:root→_\r\n"
      "4→essbar→essbar→ADJ→_→_→3→amod→_→SpaceAfter=No[]\r\n\r\n# end";
  const std::string after =
      absl::StrReplaceAll(before, {{"{}", "WfParents=Haus,Tür|WfClass=compound"},
                                   {"[]", "|WfParents=essen|WfClass=derivative"}});
  EXPECT_EQ(Annotate("--lang de", absl::StrReplaceAll(before, {{"{}", "_"}, {"[]", ""}})), after);
  const std::string with_lderiv =
      absl::StrReplaceAll(after, {{"=derivative", "=derivative|LDeriv=essen"}});
  EXPECT_EQ(Annotate("--lang de --lderiv", after), with_lderiv);
  EXPECT_EQ(Annotate("--lang de", with_lderiv), after);
}

TEST_F(Formats, ConlluAnalysesTheWholeWordWhateverItsLemma) {
  const std::string park = "WfParents=Stadt,Park|WfClass=compound";
  EXPECT_EQ(Misc("--lang de", "Stadtparks→Park→NOUN"), park);
  EXPECT_EQ(Misc("--lang de", "Stadtparks→_→NOUN"), park);
  EXPECT_EQ(Misc("--lang de", "Stadthäuser→Haus→NOUN"), "WfParents=Stadt,Haus|WfClass=compound");
  EXPECT_EQ(Misc("--lang nl", "dorpskerken→dorp_kerk→NOUN"),
            "WfParents=dorp,kerk|WfClass=compound");
  EXPECT_EQ(Misc("--lang cs", "nejnovější→nový→ADJ"), "WfParents=nový|WfClass=unmotivated");
}

TEST_F(Formats, ConlluLeavesNamesNumbersAndFunctionWordsAlone) {
  for (const char* fields :
       {"Goldberg→Goldberg→PROPN", "dreizehn→dreizehn→NUM", "deswegen→deswegen→SCONJ",
        "1990→1990→NOUN", "der→_→_", "Berlin→_→_"}) {
    EXPECT_EQ(Misc("--lang de", fields), "_");
  }
  EXPECT_EQ(Misc("--lang de", absl::StrCat(std::string(1 << 20, 'a'), "→_→NOUN")), "_");
  folder_.Write("known", "Goldberg\tGold Berg\n");
  EXPECT_EQ(Misc("--lang de --known known", "Goldberg→Goldberg→PROPN"),
            "WfParents=Gold,Berg|WfClass=compound");
  EXPECT_EQ(Misc("--lang de --known known", "Rosenberg→Rosenberg→PROPN"), "_");
}

TEST_F(Formats, ConlluHonoursLangAndLDerivAndEscapesValues) {
  EXPECT_EQ(Misc("--lang de", "kindness→kindness→NOUN", "Lang=en"),
            "Lang=en|WfParents=kind|WfClass=derivative");
  EXPECT_EQ(Misc("--lang de", "bellezza→bellezza→NOUN", "Lang=it"), "Lang=it");
  EXPECT_EQ(Misc("--lang cs --lderiv", "učitel→učitel→NOUN"),
            "WfParents=učit|WfClass=derivative|LDeriv=učit");
  EXPECT_EQ(Misc("--lang cs --lderiv", "učitel→učitel→NOUN", "LDeriv=x"),
            "LDeriv=x|WfParents=učit|WfClass=derivative");
  folder_.Write("known", "ab\ta|b c,d\n");
  EXPECT_EQ(Misc("--lang en --known known", "ab→ab→NOUN"),
            "WfParents=a\\pb,c\\cd|WfClass=compound");
}

TEST_F(Formats, VerticalFilesGainTwoColumnsInEveryTokenLine) {
  folder_.Write("known", "R&D-Team\tR&D Team\n");
  EXPECT_EQ(Annotate("--lang de --known known --lemma-column 3 --pos-column 2",
                     "<s "
                     "id=\"1\">\n&lt;→PUNCT→&lt;\nHaustüren→NN→Haustür\n<g/"
                     ">\nR&amp;D-Team→NN→<unknown>\n</s>\n"),
            "<s id=\"1\">\n&lt;→PUNCT→&lt;→_→_\nHaustüren→NN→Haustür→Haus Tür→compound\n<g/>\n"
            "R&amp;D-Team→NN→<unknown>→R&amp;D Team→compound\n</s>\n");
  const std::string named =
      "<!-- #vrt positional-attributes: word pos wf_parents wf_class -->\nGoldtür→NE→_→_\n";
  EXPECT_EQ(Annotate("--lang de", "<!-- #vrt positional-attributes: word pos -->\nGoldtür→NE\n"),
            named);
  EXPECT_EQ(Annotate("--lang de", named), named);
}

TEST_F(Formats, TablesKeepTheirSeparatorTitleAndQuotes) {
  const std::string annotated =
      "Wörter\r\nid;\"Word\";note;wf_parents;wf_class\r\n1;Haustür;\"a;\r\n\"\"b\";Haus "
      "Tür;compound\r\n\r\n"
      "2;der;;;\r\n3;\"Hausboot\";5\" disk;Haus Boot;compound";
  EXPECT_EQ(Annotate("--lang de --input-format csv",
                     "Wörter\r\nid;\"Word\";note\r\n1;Haustür;\"a;\r\n\"\"b\"\r\n\r\n2;der\r\n3;"
                     "\"Hausboot\";5\" disk"),
            annotated);
  EXPECT_EQ(Annotate("--lang de --input-format csv", annotated), annotated);
  EXPECT_EQ(Annotate("--lang de --input-format tsv --column Wort", "n→Wort\n1→\"\n2→Haustür\n"),
            "n→Wort→wf_parents→wf_class\n1→\"→→\n2→Haustür→Haus Tür→compound\n");
  EXPECT_EQ(Shell("wordkin annotate --lang de --input-format tsv", "n\tWort\n"), 1);
  EXPECT_THAT(err_, HasSubstr("<stdin>:1: expected a header with the column 'word'"));
}

TEST_F(Formats, AnAddedCellIsNeverAFormula) {
  folder_.Write("known", "sum\t=a,b c\n");
  EXPECT_EQ(Annotate("--lang en --known known --input-format csv", "id,word\n1,sum\n"),
            "id,word,wf_parents,wf_class\n1,sum,\"'=a,b c\",compound\n");
}

TEST_F(Formats, TextBecomesLinesOfJsonWithOffsets) {
  const std::string out =
      Annotate("--lang de --input-format text", "𐌰 Die \"UN-Mandate\" für Haustüren.\r\n\n");
  EXPECT_THAT(out,
              testing::StartsWith(R"({"text":"𐌰 Die \"UN-Mandate\" für Haustüren.","words":[)"));
  EXPECT_THAT(out, HasSubstr(R"({"word":"UN-Mandate","start":7,"end":17,)"));
  EXPECT_THAT(
      out,
      HasSubstr(
          R"({"word":"Haustüren","start":23,"end":32,"lemma":"Haustür","parents":["Haus","Tür"],)"));
  EXPECT_THAT(out, testing::Not(HasSubstr(R"("word":"Die")")));
  EXPECT_THAT(out, testing::EndsWith("}]}\n{\"text\":\"\",\"words\":[]}\n"));
  EXPECT_THAT(Annotate("--lang fr --input-format text", "l'arrosage"),
              HasSubstr(R"("word":"arrosage","start":2,)"));
}

TEST_F(Formats, ParentReadsAndWritesTheTablesOfPaReNT) {
  EXPECT_EQ(Shell("wordkin parent --batch_size 8 --num_candidates 2",
                  Tabs("n→lemma→language\n1→Hausboot→de\n2→null→de\n3→darkness→\n")),
            0);
  const std::string high = "(0\\.9[0-9]{4}|1\\.00000)", low = "0\\.0[0-9]{4}";
  EXPECT_THAT(out_, testing::MatchesRegex(Tabs(absl::StrCat(
                        "n→lemma→language→PaReNT_retrieval_best→PaReNT_retrieval_greedy→PaReNT_"
                        "retrieval_candidates→PaReNT_classification→"
                        "PaReNT_Compound_probability→PaReNT_Derivative_probability→PaReNT_"
                        "Unmotivated_probability\n"
                        "1→Hausboot→de→Haus Boot→Haus Boot→\\['Haus Boot', '[^']+'\\]→2→",
                        high, "→", low, "→", low,
                        "\n"
                        "2→null→de→null→[^\n]*\n3→darkness→→dark→dark→[^\t]*→1→",
                        low, "→", high, "→", low, "\n"))));
  EXPECT_EQ(Shell("wordkin parent -i", "waterfall en\nQ\ndarkness\n"), 0);
  EXPECT_THAT(out_, testing::MatchesRegex(
                        "Word: waterfall <- water, fall\nPredicted class: Compound, .*\n\nWord: "));
}

TEST(WordFinder, ItsShortcutsFindWhatIcuFinds) {
  const Polyglot polyglot(OpenPack("de"));
  WordFinder finder(polyglot);
  const auto find = [&](std::string_view line, bool shortcuts) {
    std::vector<TextWord> words;
    std::vector<std::string> found = {std::string(finder.Find(line, words, shortcuts).message())};
    for (const auto& [shown, fused] : found[0].empty() ? words : std::span<TextWord>())
      found.push_back(absl::StrCat(shown.data() - line.data(), shown, " ", fused));
    return found;
  };
  constexpr std::string_view kPieces[] = {
      " ", " ",      " ",      "Lehrer", "innen", "in", "ä", "Ж", "×", ".",
      ",", ":",      "(",      ")",      "-",     "\"", "*", "'", "’", "_",
      "1", "\u0301", "\u00AD", "\u200D", "\t",    "語", "!", "]"};
  std::mt19937 random(1);
  for (int round = 0; round < 20000; ++round) {
    std::string line;
    for (size_t count = random() % 9; count > 0; --count)
      line += kPieces[random() % std::size(kPieces)];
    if (round % 100 == 0) line.insert(random() % (line.size() + 1), "\xC3");
    ASSERT_EQ(find(line, true), find(line, false)) << line;
  }
}

}  // namespace
}  // namespace wordkin
