// Trees, families, networks and paradigms. Where the shape matters, known words fix it.
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "hybrid/pack.h"
#include "relations/derinet.h"
#include "relations/drawing.h"
#include "relations/family.h"
#include "relations/paradigm.h"
#include "tests/support.h"

namespace wordkin {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

using Words = std::vector<std::string>;

constexpr std::string_view kHospital =
    "Krankenhausverwaltung\tKrankenhaus Verwaltung\nKrankenhaus\tkrank Haus\n"
    "Verwaltung\tverwalten\nverwalten\twalten\nwalten\twalten\nkrank\tkrank\nHaus\tHaus\n";

Words WordsOf(const Genealogy& genealogy, std::string_view word) {
  Words words;
  for (const auto& node : Must(genealogy.Tree(genealogy.IndexOf(word)))) {
    words.push_back(genealogy.lexemes()[node.lexeme].word);
  }
  return words;
}

Words Sample(const Engine& engine, size_t step) {
  Words words;
  size_t number = 0;
  engine.pack().lexicon.ForEach([&](LettersView folded, const Entry& entry) {
    for (const Form& form : engine.pack().lexicon.Forms(&entry)) {
      if (form.lists != 0 && number++ % step == 0) words.push_back(ToUtf8(form.Spell(folded)));
    }
  });
  return words;
}

TEST(Genealogy, GoesDownToTheRoots) {
  EXPECT_THAT(WordsOf({OpenPack("en"), Words{"unhappiness"}, {}}, "unhappiness").back(),
              testing::AnyOf("happy", "hap"));
  EXPECT_THAT(
      WordsOf({OpenPack("de"), Words{"Krankenhausverwaltung"}, {}}, "Krankenhausverwaltung"),
      IsSupersetOf({"Krankenhaus", "Haus", "Verwaltung", "verwalten"}));
}

TEST(Genealogy, ExpandsParentsToRootsOrAllParts) {
  const Engine engine = OpenWithKnown("de", kHospital);
  const Genealogy genealogy(engine, Words{"Krankenhausverwaltung"}, {});
  const Answer& answer = genealogy.lexemes()[0].answer;
  EXPECT_THAT(Must(genealogy.Expand(answer, Genealogy::Reach::kRoots)),
              ElementsAre("krank", "Haus", "walten"));
  EXPECT_THAT(Must(genealogy.Expand(answer, Genealogy::Reach::kAll)),
              ElementsAre("Krankenhaus", "krank", "Haus", "Verwaltung", "verwalten", "walten"));
}

TEST(Genealogy, ACycleBreaksAtTheSamePlaceFromAnyWord) {
  const Engine engine = OpenWithKnown("en", "aaa\tbbb\nbbb\tccc ddd\nccc\taaa\nddd\tddd\n");
  for (const char* start : {"aaa", "bbb", "ccc"}) {
    EXPECT_THAT(WordsOf({engine, Words{start}, {}}, "aaa"),
                ElementsAre("aaa", "bbb", "ccc", "ddd"));
  }
}

TEST(Genealogy, AWordsTreeDoesNotDependOnTheOtherWords) {
  const Engine engine = OpenPack("es");
  const Words words = Sample(engine, 400);
  const Genealogy together(engine, words, {});
  for (const std::string& word : words) {
    EXPECT_EQ(WordsOf({engine, {&word, 1}, {}}, word), WordsOf(together, word));
  }
}

TEST(Genealogy, AHugeTreeIsRefused) {
  std::string known;
  for (int i = 0; i < 40; ++i) absl::StrAppend(&known, "w", i, "\tw", i + 1, " w", i + 1, "\n");
  const Genealogy genealogy(OpenWithKnown("en", known), Words{"w0"}, {});
  EXPECT_THAT(ErrorOf(genealogy.Tree(0)), HasSubstr("more than 4096 words"));
}

TEST(Drawing, TextAndJsonHaveTheShapeOfTheTree) {
  const Genealogy genealogy(OpenWithKnown("de", kHospital), Words{"Krankenhausverwaltung"}, {});
  const Tree tree = Must(genealogy.Tree(0));
  EXPECT_EQ(TreeAsText(genealogy, tree),
            "Krankenhausverwaltung  (known, 1.00)\n"
            "├─ Krankenhaus  (known, 1.00)\n"
            "│  ├─ krank\n"
            "│  └─ Haus\n"
            "└─ Verwaltung  (known, 1.00)\n"
            "   └─ verwalten  (known, 1.00)\n"
            "      └─ walten\n");
  const auto json = nlohmann::json::parse(TreeAsJson(genealogy, tree));
  EXPECT_EQ(json["parents"][0]["parents"][1]["word"], "Haus");
  EXPECT_EQ(json["parents"][1]["parents"][0]["class"], "derivative");
}

TEST(Drawing, WordsStayTextInPictures) {
  const Genealogy genealogy(
      OpenWithKnown("en", "a<b>&\"\\\ta<b> &\"\\\na<b>\ta<b>\n&\"\\\t&\"\\\n"), Words{"a<b>&\"\\"},
      {});
  Picture picture;
  picture.Add(genealogy, Must(genealogy.Tree(0)));
  EXPECT_THAT(picture.Dot(), HasSubstr(R"(n2 [label="&amp;\"\\"];)"
                                       "\n  n0 -> n2;"));
  EXPECT_THAT(picture.Svg(), HasSubstr(">a&lt;b&gt;&amp;\"\\</text>"));
  EXPECT_THAT(picture.Svg(), Not(HasSubstr("<b>")));
}

TEST(DeriNet, ACompoundStandsInTheTreeOfItsHead) {
  const Genealogy genealogy(OpenWithKnown("de", kHospital), Words{"Krankenhaus", "Haus"}, {});
  EXPECT_EQ(
      WriteDeriNet(genealogy, 2),
      "0.0\tHaus#NOUN\tHaus\tNOUN\t\t\t\t\t\t{}\n"
      "0.1\tKrankenhaus#NOUN\tKrankenhaus\tNOUN\t\t\t0.0\tSources=1.0,0.0&Type=Compounding\t\t"
      "{\"confidence\":1.0,\"rule\":\"known\"}\n"
      "\n"
      "1.0\tkrank#ADJ\tkrank\tADJ\t\t\t\t\t\t{\"added\":true}\n");
}

TEST(DeriNet, EachWordStandsOnceAfterItsMainParentAndNoLinksFormACycle) {
  const Engine engine = OpenPack("cs");
  const Words words = Sample(engine, 60);
  std::map<std::string, Words> sources;
  std::set<std::string> lemmas, lexemes;
  for (const std::string_view block :
       absl::StrSplit(WriteDeriNet({engine, words, {}}, words.size()), "\n\n")) {
    std::set<std::string> above = {""};
    for (const std::string_view line : absl::StrSplit(block, '\n', absl::SkipEmpty())) {
      const Words cells = absl::StrSplit(line, '\t');
      ASSERT_EQ(cells.size(), 10);
      EXPECT_TRUE(above.contains(cells[6]));
      EXPECT_EQ(cells[6].empty(), above.size() == 1);
      EXPECT_TRUE(lexemes.insert(cells[1]).second) << cells[1];
      lemmas.insert(cells[2]);
      above.insert(cells[0]);
      const Words relation = absl::StrSplit(cells[7], absl::ByAnyChar("=&"));
      sources[cells[0]] =
          absl::StrSplit(relation[0] == "Sources" ? relation[1] : cells[6], ',', absl::SkipEmpty());
    }
  }
  EXPECT_TRUE(std::ranges::all_of(words, [&](const auto& word) { return lemmas.contains(word); }));
  std::set<std::string> placed;
  while (std::erase_if(sources, [&](const auto& node) {
    const auto is_placed = [&](const std::string& id) { return placed.contains(id); };
    return std::ranges::all_of(node.second, is_placed) && placed.insert(node.first).second;
  })) {
  }
  EXPECT_EQ(sources.size(), 0);
}

Words Relatives(const Engine& engine, const std::string& word) {
  Words words;
  for (const Answer& member : Families(engine, {}).Of(word)) words.push_back(member.word);
  return words;
}

TEST(Family, HasDerivativesCompoundsAndChangedStems) {
  const Words words = Relatives(OpenPack("de"), "Bäumchen");
  EXPECT_EQ(words.at(0), "Baum");
  EXPECT_THAT(words, IsSupersetOf({"Bäumchen", "Apfelbaum", "Baumhaus", "baumlos"}));
  EXPECT_THAT(words, Not(Contains("Haus")));
}

// The oracle analyses every word of the core, and then looks at each one's tree.
TEST(Family, HasTheCoreWordsThatDescendFromItsRootAndNoOthers) {
  const Engine engine = OpenPack("en");
  const Genealogy genealogy(engine, NamesInCore(engine.pack().core), {});
  const Families families(engine, {});
  for (const char* root : {"friend", "act", "corn", "nation"}) {
    std::set<std::string> expected;
    for (size_t i = 0; i < genealogy.lexemes().size(); ++i) {
      for (const auto& node : Must(genealogy.Tree(i))) {
        if (node.lexeme == genealogy.IndexOf(root)) expected.insert(genealogy.lexemes()[i].word);
      }
    }
    std::set<std::string> found;
    for (const Answer& member : families.Of(root)) {
      if (member.core) found.insert(member.word);
      EXPECT_TRUE(member.core || member.confidence >= kSureLink) << member.word;
    }
    EXPECT_GT(expected.size(), 2);
    EXPECT_EQ(found, expected);
  }
}

TEST(Family, ListsNoInflectedForms) {
  const Words words = Relatives(OpenPack("de"), "Haus");
  EXPECT_THAT(words, Contains("Krankenhaus"));
  for (const char* form : {"Häuser", "Hauses", "Krankenhäuser", "häusliche", "hauste"})
    EXPECT_THAT(words, Not(Contains(form)));
}

TEST(Family, DoubtsAWordThatOnlyOneDictionaryLists) {
  const Engine engine = OpenPack("de");
  EXPECT_EQ(Parents(engine, "Lagerungsbedingungen").substr(0, 9), "Lagerung ");
  EXPECT_THAT(Relatives(engine, "Lager"),
              testing::AllOf(Contains("Lagerung"), Not(Contains("Lagerungsbedingungen"))));
}

TEST(Family, FollowsKnownWords) {
  const Engine engine = OpenWithKnown("en", "friendship\tfriendship\nblorfy\tfriend\n");
  const Words words = Relatives(engine, "friend");
  EXPECT_THAT(words, IsSupersetOf({"friendly", "blorfy"}));
  EXPECT_THAT(words, Not(Contains("friendship")));
}

std::string Fill(std::string_view language, const std::string& base, std::string_view slot,
                 const Options& options = {}) {
  const Engine engine = OpenPack(language);
  const std::vector<ParadigmCell> cells = MakeParadigms(engine, {&base, 1}, options)[0];
  EXPECT_EQ(cells.size(), engine.pack().grammar.slots().size());
  const ParadigmCell& cell = cells[Must(engine.pack().grammar.FindSlot(slot))];
  return absl::StrCat(kStandingNames[Index(cell.standing)], " ", cell.answer.word);
}

TEST(Paradigm, TellsAttestedFromPossibleWordsAndGaps) {
  EXPECT_EQ(Fill("en", "employ", "PATIENT"), "attested employee");
  EXPECT_EQ(Fill("en", "blorf", "AGENT"), "possible blorfer");
  EXPECT_EQ(Fill("en", "employ", "ORIGIN"), "gap ");
  EXPECT_EQ(Fill("en", "blorf", "AGENT", {.min_confidence = 1}), "gap ");
  EXPECT_EQ(Fill("es", "perro", "REPEAT"), "gap ");
  EXPECT_EQ(Fill("es", "México", "NEGATION"), "gap ");
}

TEST(Paradigm, ALookAlikeFillsNoCell) {
  EXPECT_THAT(Fill("en", "vape", "AGENT"), Not(HasSubstr("vapor")));
}

}  // namespace
}  // namespace wordkin
