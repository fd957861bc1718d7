// `wordkin lookup` as a drop-in for flookup and hfst-lookup.
#include "tests/cli_support.h"

namespace wordkin {
namespace {

using testing::HasSubstr;

class LookupCli : public Cli {
 protected:
  LookupCli() {
    folder_.Write("t.att",
                  "0\t1\ta\tb\t2\n0\t1\ta\tc\t0.5\n0\t2\ta\tb\t1\n0\t1\t@_TAB_@\tt\n1\n2\n");
  }
};

TEST_F(LookupCli, PrintsAsFlookupDoes) {
  EXPECT_EQ(Shell("wordkin lookup t.att",
                  "\xEF\xBB\xBF"
                  "a\r\nx\n\n\t"),
            0);
  EXPECT_EQ(out_, "a\tc\na\tb\na\tb\n\nx\t+?\n\n\t+?\n\n\t\tt\n\n");
  EXPECT_EQ(Shell("wordkin lookup -x -u t.att", "a\nx\n"), 0);
  EXPECT_EQ(out_, "c\nb\n\n+?\n\n");
}

TEST_F(LookupCli, PrintsAsHfstLookupDoes) {
  EXPECT_EQ(Shell("wordkin lookup --format hfst --top 2 t.att", "a\nx\n"), 0);
  EXPECT_EQ(out_, "a\tc\t0.500000\na\tb\t1.000000\n\nx\tx+?\tinf\n\n");
}

TEST_F(LookupCli, CompilesForBothDirectionsAndNeverOverItsSource) {
  EXPECT_EQ(Shell("wordkin lookup t.att --compile t.bin && wordkin lookup --inverse t.bin", "c\n"),
            0);
  EXPECT_EQ(out_, "c\ta\n\n");
  EXPECT_EQ(Shell("wordkin lookup t.att --compile ./t.att"), 2);
  EXPECT_THAT(err_, HasSubstr("would overwrite an input"));
}

TEST_F(LookupCli, ABadLineIsNamedAndKeepsItsBlock) {
  EXPECT_EQ(Shell("wordkin lookup -n 1 t.att",
                  absl::StrCat("\xE4\n", std::string(1 << 20, 'a'), "\na\n")),
            1);
  EXPECT_EQ(out_, "\t+?\n\n\t+?\n\na\tc\n\n");
  EXPECT_THAT(err_, HasSubstr("<stdin>:1: invalid UTF-8"));
  EXPECT_THAT(err_, HasSubstr("<stdin>:2: the line is longer than"));
}

TEST_F(LookupCli, MarksWhereItCutsResultsOff) {
  folder_.Write("cycle.att", "0\t0\t@0@\tx\n0\t1\ta\tb\n1\n");
  EXPECT_EQ(Shell("wordkin lookup cycle.att", "a\n"), 0);
  EXPECT_THAT(out_, testing::EndsWith("a\t[...cyclic...]\n\n"));
  // The first line's results alone are more than one call prints.
  folder_.Write("many.att", "0\t0\ta\tx\n0\t0\ta\ty\n0\n");
  EXPECT_EQ(Shell("set -o pipefail; wordkin lookup -x many.att | tail -5",
                  std::string(50, 'a') + "\na\n"),
            1);
  EXPECT_EQ(out_, "[...cut off...]\n\nx\ny\n\n");
  EXPECT_THAT(err_, HasSubstr("<stdin>:1: the transducer gives this line too many paths"));
}

TEST_F(LookupCli, AProgramThatWaitsGetsItsAnswersAfterALargeBatchToo) {
  EXPECT_EQ(Shell(R"(coproc wordkin lookup -x -n 1 --threads 2 t.att
                     for count in 1 5000 1; do
                       yes a | head -$count > batch; cat batch >&"${COPROC[1]}"
                       for ((i = 0; i < 2 * count; i++)); do read -r line <&"${COPROC[0]}"; done
                       echo $count
                     done)"),
            0);
  EXPECT_EQ(out_, "1\n5000\n1\n");
}

}  // namespace
}  // namespace wordkin
