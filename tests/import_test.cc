// Transducers on their way out of a grammar and into one. tests/ecosystem tries the real toolkits.
#include "absl/strings/str_replace.h"
#include "tests/cli_support.h"

namespace wordkin {
namespace {

using testing::HasSubstr;

class Import : public Cli {
 protected:
  // Lines end in semicolons, and spaces stand for tabs.
  int Try(std::string_view att, std::string_view words, std::string_view flags = "") {
    folder_.Write("t.att", absl::StrReplaceAll(att, {{";", "\n"}, {" ", "\t"}}));
    return Shell(
        absl::StrCat("rm -rf x; wordkin new x 2>/dev/null; echo 'slots S' >>x/x.rules; wordkin "
                     "grammar import t.att --pack x ",
                     flags, " && wordkin retrieve --pack x ", words, " | cut -f2,4"));
  }
};

TEST_F(Import, TagsNameTheRulesAndEitherTapeMayHoldTheWord) {
  for (const char* att : {"0 1 do do;1 2 er +Agent;1 3 @0@ #;3 4 ber Ber;3 4 gg g;2;4",
                          "0 1 do do;1 2 +Agent er;1 3 # @0@;3 4 g gg;2;4"}) {
    EXPECT_EQ(Try(att, "doer Dogg dob"), 0) << err_;
    EXPECT_EQ(out_, "do\timported:+Agent\nDo g\timported/2\ndob\tnone\n");
  }
}

TEST_F(Import, FlagsAreObeyedAndWeightsRank) {
  EXPECT_EQ(Try("0 1 @P.U.on@ @P.U.on@;1 2 un @0@;0 2 @0@ @0@;2 3 kind kind;3 4 @R.U@ @R.U@;4 5 ly "
                "[a];3 6 @D.U@ @D.U@;6 5 ness [b];5",
                "unkindly kindly kindness unkindness"),
            0)
      << err_;
  EXPECT_EQ(out_, "kind\timported:a\nkindly\tnone\nkind\timported:b\nunkindness\tnone\n");
  EXPECT_EQ(Try("0 1 abc ab 2;0 1 abc bc -1;1 2 @0@ [t] 0;2 0", "abc"), 0) << err_;
  EXPECT_EQ(out_, "bc\timported:t\n");
}

TEST_F(Import, ItDerivesTooAndCopiesAnyLetter) {
  ASSERT_EQ(
      Try("0 0 @_IDENTITY_SYMBOL_@ @_IDENTITY_SYMBOL_@;0 0 r r;0 1 r [r];1", "łarr", "--slot S"), 0)
      << err_;
  EXPECT_EQ(out_, "łar\timported:r\n");
  EXPECT_EQ(Shell("wordkin derive --pack x --slot S łab | cut -f3"), 0);
  EXPECT_EQ(out_, "łabr\n");
}

TEST_F(Import, AnEndlessOrEmptyTransducerLeavesThePackAlone) {
  EXPECT_EQ(Try("0 1 a a;1 1 @0@ b;1 2 @0@ [t];2", "a"), 1);
  EXPECT_THAT(err_,
              HasSubstr("the rule 'imported:t' has a cycle that writes letters and reads none"));
  EXPECT_EQ(Try("0 1 a [t]", "a"), 1);
  EXPECT_THAT(err_, HasSubstr("t.att: the transducer gives no word a parent"));
  EXPECT_FALSE(std::filesystem::exists(folder_.path() / "x/imported.rules"));
}

TEST_F(Import, ASecondImportNeverOverwritesAnEdit) {
  ASSERT_EQ(Try("0 1 do do;1 2 er [t];2", "doer"), 0) << err_;
  EXPECT_EQ(Shell("wordkin grammar import t.att --pack x"), 0) << err_;
  EXPECT_EQ(Shell("echo '! Mine' >>x/imported.rules; wordkin grammar import t.att --pack x"), 1);
  EXPECT_THAT(ReadFile(folder_.path() / "x/imported.rules"), HasSubstr("! Mine"));
}

TEST_F(Import, EachFormatComesBackWithTheSameAnalyses) {
  const std::string rules = SourcePath("grammars/nl/nl.rules");
  folder_.Write("words", "huisje\nbakker\nonmogelijk\nkerkdorp\nopbellen\n");
  ASSERT_EQ(Shell(absl::StrCat("wordkin grammar export '", rules,
                               "' -o first.att && wordkin lookup -u first.att <words | sort")),
            0);
  const std::string expected = out_;
  EXPECT_THAT(expected, HasSubstr("kerkdorp\tkerk#dorp["));
  for (const std::string format : {"att", "foma", "openfst", "far"}) {
    EXPECT_EQ(Shell(absl::StrCat("wordkin grammar export '", rules, "' --format ", format,
                                 " -o t && wordkin grammar import t --key retrieve --name N |"
                                 "sed -E 's,^rule \"N(/2|/3|/4)?:,rule \",' >back.rules && wordkin "
                                 "grammar export back.rules -o back.att &&"
                                 "wordkin lookup -u back.att <words | sort")),
              0)
        << err_;
    EXPECT_EQ(out_, expected) << format;
  }
}

TEST_F(Import, ADamagedFileOfOpenFstIsAnError) {
  ASSERT_EQ(Shell(absl::StrCat("wordkin grammar export --format far -o t.far '",
                               SourcePath("tests/toy/toy.rules").string(), "'")),
            0);
  EXPECT_EQ(Shell("wordkin lookup t.far"), 1);
  EXPECT_THAT(err_, HasSubstr("t.far: name one of its transducers with --key: AGENT, retrieve"));
  EXPECT_EQ(Shell("echo tala | wordkin lookup --key AGENT t.far"), 0);
  EXPECT_EQ(out_, "tala\ttalako[ko]\n\n");
  EXPECT_EQ(Shell("head -c 200 t.far >cut.far; wordkin lookup --key AGENT cut.far"), 1);
  EXPECT_EQ(Shell("sed s/vector/hacked/ t.far >type.far; wordkin lookup --key AGENT type.far"), 1);
  EXPECT_THAT(err_, HasSubstr("only vector transducers"));
  // A key that claims two gigabytes.
  EXPECT_EQ(Shell("sed 's/\\x00AGENT/\\x7fAGENT/' t.far >long.far; ulimit -v 1000000; wordkin "
                  "lookup --key AGENT long.far"),
            1);
  EXPECT_THAT(err_, HasSubstr("it is damaged"));
}

}  // namespace
}  // namespace wordkin
