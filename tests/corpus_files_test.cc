// Runs over corpus files: compression, folders, threads, and all that can go wrong.

#include "tests/cli_support.h"

namespace wordkin {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

std::string Line(std::string_view word) {
  return absl::StrCat("1\t", word, "\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n");
}

class Files : public Cli {
 protected:
  // It has several chunks.
  Files() {
    for (int i = 0; i < 30'000; ++i) corpus_ += Line(absl::StrCat("Haus", i % 300, "boot"));
    folder_.Write("a.conllu", corpus_);
  }

  // With `annotate` as a command.
  int Run(std::string_view script, std::string_view input = "") {
    return Shell(
        absl::StrCat("set -o pipefail; annotate() { wordkin annotate --lang de \"$@\"; }\n",
                     script),
        input);
  }

  std::string corpus_;
};

TEST_F(Files, ThreadsAndTheCacheChangeNoByte) {
  EXPECT_EQ(Run("annotate --threads 1 --no-cache a.conllu -o one.conllu && cat a.conllu | annotate "
                "--threads 8 | "
                "cmp - one.conllu && grep -c WfClass one.conllu"),
            0);
  EXPECT_EQ(out_, "30000\n");
}

TEST_F(Files, EachCompressionIsWrittenReadAndChecked) {
  for (const char* kind : {"gz", "xz", "zst"}) {
    const std::string setup = absl::StrCat("kind=", kind, "; ");
    EXPECT_EQ(
        Run(setup + "annotate a.conllu -o b.conllu.$kind && annotate a.conllu a.conllu > twice && "
                    "cat b.conllu.$kind b.conllu.$kind | annotate | cmp - twice && [ $(wc -c < "
                    "b.conllu.$kind) -lt 99999 ]"),
        0)
        << kind << err_;
    std::string bytes = ReadFile(folder_.path() / absl::StrCat("b.conllu.", kind));
    for (const size_t size : {size_t{0}, size_t{3}, bytes.size() / 2, bytes.size() - 1}) {
      folder_.Write(absl::StrCat("cut.conllu.", kind), bytes.substr(0, size));
      EXPECT_EQ(Run(setup + "annotate cut.conllu.$kind -o new.conllu"), 1);
      EXPECT_THAT(err_, MatchesRegex(".*cut.conllu.[a-z]*: the compressed data is cut short\n"));
    }
    bytes[bytes.size() - 3] ^= 1;
    EXPECT_EQ(Run("annotate -o new.conllu", bytes), 1);
    EXPECT_THAT(err_, HasSubstr("data is damaged"));
    EXPECT_FALSE(std::filesystem::exists(folder_.path() / "new.conllu"));
  }
}

TEST_F(Files, AnOutputNeverReplacesAnInput) {
  for (const char* script :
       {"annotate a.conllu -o ./a.conllu", "ln -f a.conllu l; annotate a.conllu -o l",
        "annotate -o a.conllu < a.conllu", "annotate a.conllu >> a.conllu", "annotate . -o .",
        "annotate . -o a.conllu", "wordkin stats --lang de a.conllu --html a.conllu"}) {
    EXPECT_NE(Run(script), 0) << script;
    EXPECT_THAT(err_, HasSubstr("would overwrite an input")) << script;
    EXPECT_TRUE(ReadFile(folder_.path() / "a.conllu") == corpus_) << script;
  }
}

TEST_F(Files, AFailedWriteIsReportedAndLeavesTheOldFile) {
  EXPECT_EQ(Run("annotate a.conllu -o /dev/full"), 1);
  EXPECT_THAT(err_, HasSubstr("No space left"));
  EXPECT_EQ(Run("annotate a.conllu | head -1"), 1);
  EXPECT_THAT(err_, HasSubstr("Broken pipe"));
  EXPECT_EQ(Run("mkdir d; echo old > d/o; (ulimit -f 100; annotate a.conllu -o d/o); echo $?; ls "
                "-A d; cat d/o"),
            0);
  EXPECT_EQ(out_, "1\no\nold\n");
  EXPECT_THAT(err_, HasSubstr("d/o: File too large"));
}

TEST_F(Files, AMalformedLineIsNamedOrPassedThrough) {
  const std::string bad = "1\tHaus\n" + Line("B\xE4r");
  folder_.Write("b.conllu", corpus_ + bad + Line("Haustür"));
  EXPECT_EQ(Run("annotate b.conllu -o out.conllu"), 1);
  EXPECT_THAT(err_, HasSubstr("b.conllu:60001: expected 10 fields"));
  EXPECT_FALSE(std::filesystem::exists(folder_.path() / "out.conllu"));
  EXPECT_EQ(Run("annotate --keep-going b.conllu | tail -5"), 0);
  EXPECT_THAT(out_, testing::AllOf(testing::StartsWith(bad), HasSubstr("WfParents=Haus,Tür")));
  EXPECT_THAT(err_, MatchesRegex(".*:60001: .*:60002: invalid UTF-8.*passed through: 2\n"));
  EXPECT_EQ(Run("(cat a.conllu; tr '\\0' a < /dev/zero) | annotate > /dev/null"), 1);
  EXPECT_THAT(err_, HasSubstr("<stdin>:60001: the line, or a quoted cell, is longer"));
}

TEST_F(Files, AKilledRunGoesOnWhereItWasStopped) {
  folder_.Write("in.d/a.conllu", Line("Haustür"));
  folder_.Write("in.d/sub/c.txt", "Hausboot");
  folder_.Write("in.d/README.md", "");
  // The second file is a pipe at first, which holds the run there.
  EXPECT_EQ(Run(R"sh(mkfifo in.d/b.conllu
                   wordkin annotate --lang de in.d -o out.d & exec 3> in.d/b.conllu
                   cat a.conllu >&3; kill -9 $!; wait; exec 3>&-; ls out.d
                   rm in.d/b.conllu; cp a.conllu in.d/b.conllu; before=$(stat -c %i%y out.d/a.conllu)
                   annotate in.d -o out.d && [ "$before" = "$(stat -c %i%y out.d/a.conllu)" ] &&
                     annotate a.conllu | cmp - out.d/b.conllu && cd out.d && find . -type f | sort)sh"),
            0);
  EXPECT_EQ(out_, "a.conllu\n./.wordkin-done\n./a.conllu\n./b.conllu\n./sub/c.txt.jsonl\n");
  EXPECT_THAT(err_, HasSubstr("earlier run finished: 1"));
  EXPECT_THAT(err_, HasSubstr("skipped: 1"));
  // Another input, output or setting makes a file new again.
  EXPECT_EQ(Run("echo >> in.d/a.conllu; rm out.d/b.conllu; annotate in.d -o out.d; annotate in.d "
                "-o out.d --system fst"),
            0);
  EXPECT_THAT(err_, MatchesRegex("[^\n]*finished: 1\n([^\n]*skipped: 1\n){2}"));
}

TEST_F(Files, AProgramThatWaitsGetsItsSentence) {
  EXPECT_EQ(Run(R"(coproc wordkin annotate --lang de --input-format conllu
                   for round in 1 2 3 4; do head -1 a.conllu >&"${COPROC[1]}"; read -r line <&"${COPROC[0]}"; done
                   echo "$line")"),
            0);
  EXPECT_THAT(out_, HasSubstr("WfClass="));
}

TEST_F(Files, StatsCountTypesTokensHapaxesAndFamilies) {
  std::string text;
  for (const char* word :
       {"kindness", "kindness", "kindnesses", "darkness", "unkind", "kind", "<b>x"})
    text += Line(word);
  folder_.Write("<i>.conllu", text);
  EXPECT_EQ(Run("wordkin stats --lang en '<i>.conllu' --html page.html | head -2"), 0);
  EXPECT_EQ(out_,
            "rule\tclass\ttypes\ttokens\thapaxes\tpotential\texpanding\texamples\n"
            "ness\tderivative\t2\t4\t1\t0.250000\t0.250000\tkindness, darkness\n");
  const std::string page = ReadFile(folder_.path() / "page.html");
  EXPECT_THAT(page, testing::AllOf(HasSubstr("<svg"), HasSubstr("&lt;i&gt;.conllu"),
                                   HasSubstr("&lt;b&gt;")));
  EXPECT_THAT(page, testing::Not(testing::ContainsRegex("<b>|<i>|src=|href=")));
  EXPECT_EQ(Run("wordkin stats --lang en '<i>.conllu' --table families --families 1"), 0);
  EXPECT_EQ(out_, "root\ttypes\ttokens\texamples\nkind\t3\t5\tkindness, kind, unkind\n");
}

TEST_F(Cli, CompletionOffersCommandsOptionsAndTheirValues) {
  EXPECT_EQ(Shell(R"(source <(wordkin completion)
                     offer() { COMP_WORDS=(wordkin "$@"); COMP_CWORD=$#; _wordkin; echo "${COMPREPLY[@]}"; }
                     offer ann; offer annotate x --keep; offer retrieve --system ''; offer derive --lang e
                     offer grammar ''; offer annotate fi)"),
            0);
  EXPECT_EQ(
      out_,
      "annotate\n--keep-going\nhybrid fst neural\nen es\ntest check core coverage diff induce "
      "weigh export import\n\n");
}

}  // namespace
}  // namespace wordkin
