// Lookup against OpenFst's composition, and the conventions of each toolkit's AT&T text.
#include "lookup/lookup.h"

#include <fst/compose.h>
#include <fst/vector-fst.h>

#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "lookup/open.h"
#include "tests/support.h"

namespace wordkin {
namespace {

using testing::HasSubstr;
using Results = std::multiset<std::pair<std::string, float>>;

// Test texts have | for a tab and ; for the end of a line.
std::string Att(std::string_view text) {
  return absl::StrReplaceAll(text, {{"|", "\t"}, {";", "\n"}});
}

absl::StatusOr<CompiledNet> Open(std::string_view text, Direction direction = Direction::kForward,
                                 const AttOptions& options = {}) {
  return OpenTransducer(TempFolder().Write("t.att", Att(text)), direction, options);
}

// The outputs, sorted, with spaces between them; then … if there are endless more.
std::string Apply(absl::StatusOr<CompiledNet> net, std::string_view input) {
  const Lookup lookup(Must(std::move(net)));
  Lookup::Worker worker(lookup);
  EXPECT_EQ(worker.Apply(input), absl::OkStatus());
  std::multiset<std::string_view> outputs;
  for (const auto& result : worker.results()) outputs.insert(worker.Text(result));
  return absl::StrJoin(outputs, " ") + (worker.cyclic() ? "…" : "");
}

std::string Apply(std::string_view text, std::string_view input) {
  return Apply(Open(text), input);
}

void ListPaths(const fst::StdVectorFst& machine, int state, const Letters& text, float weight,
               Results& results) {
  if (machine.Final(state) != fst::TropicalWeight::Zero()) {
    results.emplace(ToUtf8(text), weight + machine.Final(state).Value());
  }
  for (fst::ArcIterator<fst::StdVectorFst> arcs(machine, state); !arcs.Done(); arcs.Next()) {
    const fst::StdArc& arc = arcs.Value();
    ListPaths(machine, arc.nextstate,
              arc.olabel == 0 ? text : text + static_cast<char32_t>(arc.olabel),
              weight + arc.weight.Value(), results);
  }
}

TEST(Lookup, EqualsOpenFstCompositionInBothDirections) {
  constexpr int kStates = 6;
  constexpr LettersView kLetters = U"abя";
  std::mt19937 random(1);
  size_t compared = 0;
  for (int round = 0; round < 60; ++round) {
    const Direction direction = round % 2 == 0 ? Direction::kForward : Direction::kInverse;
    fst::StdVectorFst machine;
    machine.AddStates(kStates + 1);
    machine.SetStart(0);
    std::string text;
    for (int arc = 0; arc < 4 * kStates; ++arc) {
      const auto label = [&]() -> int { return random() % 4 == 0 ? 0 : kLetters[random() % 3]; };
      const int source = arc / 4, input = label(), output = label();
      const int least = input == 0 || output == 0 ? source + 1 : 0;  // No cycle is silent.
      const int target = least + static_cast<int>(random() % (kStates + 1 - least));
      const float weight = static_cast<float>(random() % 8) / 4;
      absl::StrAppend(&text, source, "|", target, "|", input, "|", output, "|", weight, ";");
      machine.AddArc(source, direction == Direction::kForward
                                 ? fst::StdArc(input, output, weight, target)
                                 : fst::StdArc(output, input, weight, target));
    }
    for (const int state : {static_cast<int>(random() % kStates), kStates}) {
      machine.SetFinal(state, 0.5);
      absl::StrAppend(&text, state, "|0.5;");
    }
    // Half of the machines go through a compiled file.
    const TempFolder folder;
    std::filesystem::path path = folder.Write("t.att", Att(text));
    if (round % 4 < 2) path = folder.Write("t.bin", Must(CompileTransducer(path)));
    const Lookup lookup(Must(OpenTransducer(path, direction)));
    Lookup::Worker worker(lookup);
    for (int i = 0; i < 20; ++i) {
      const Letters word = RandomWord(random, kLetters, 0, 5);
      fst::StdVectorFst input, composed;
      input.SetStart(input.AddState());
      for (const int letter : word) {
        const int next = input.AddState();
        input.AddArc(next - 1, {letter, letter, next});
      }
      input.SetFinal(input.NumStates() - 1);
      fst::Compose(input, machine, &composed);
      Results expected, found;
      if (composed.Start() >= 0) ListPaths(composed, composed.Start(), {}, 0, expected);
      ASSERT_EQ(worker.Apply(ToUtf8(word)), absl::OkStatus());
      for (const auto& result : worker.results()) found.emplace(worker.Text(result), result.weight);
      ASSERT_EQ(found, expected) << text << ToUtf8(word);
      EXPECT_TRUE(std::ranges::is_sorted(worker.results(), {}, &Lookup::Worker::Result::weight));
      compared += found.size();
    }
  }
  EXPECT_GT(compared, 2000);
}

TEST(Lookup, TellsApartMoreSymbolsThanItsLookaheadDoes) {
  std::string text;
  for (char32_t letter = U'一'; letter < U'一' + 700; ++letter) {
    absl::StrAppend(&text, "0|0|", ToUtf8({&letter, 1}), "|[", letter - U'一',
                    " is a rather long tag];");
  }
  const Letters word = {U'一' + 699, U'一' + 64, U'一'};
  EXPECT_EQ(Apply(text + "0;", ToUtf8(word)),
            "[699 is a rather long tag][64 is a rather long tag][0 is a rather long tag]");
}

TEST(Lookup, ReadsEachToolkitsEpsilonAndSpace) {
  EXPECT_EQ(Apply("0|1| |_;1|2|@0@|<eps>;2|3|0|0;3;", " 0"), "_<eps>0");                     // foma
  EXPECT_EQ(Apply("0|1|@_SPACE_@|a@_SPACE_@b|0.000000;1|2|@0@|c|0.0;2|0.0;", " "), "a bc");  // HFST
  EXPECT_EQ(Apply("7 1 a <eps>;1  0  <eps> b 1.5;0;", "a"), "b");                     // OpenFst
  EXPECT_EQ(Apply("0|1|a|ε|0.000000|;1|2|ε|<n>|0.000000|;2|0.000000;", "a"), "<n>");  // lttoolbox
  EXPECT_EQ(Apply("0|1|ε|e;1;", "ε"), "e");
}

TEST(Lookup, StartsWhereTheToolkitDoes) {
  EXPECT_EQ(Apply("3|1|a|b;0|1|a|c;1;", "a"), "b");
  EXPECT_EQ(Apply("3|1|a|b;0|2|a|c;2|1|@0@|@0@;1;", "a"), "c");
  EXPECT_EQ(Apply("0|9000000000|a|b;9000000000;", "a"), "b");
}

TEST(Lookup, ReadsAcceptorsUnionsAndFilesFromWindows) {
  EXPECT_EQ(Apply("0|1|a|0.5;1|2|b;2;", "ab"), "ab");
  EXPECT_EQ(Apply("0|1|a|0.5;1|2|b|1.5;2;", "ab"), "ab");
  EXPECT_EQ(Apply("0|1|a|b;1;--;0|1|a|c;1|2|a|c;2;--;0|1|a|d;1;", "a"), "b d");
  EXPECT_EQ(Apply("\xEF\xBB\xBF"
                  "0|1|a|b\r;\r;1",
                  "a"),
            "b");
  EXPECT_EQ(Apply("0|1|a|b;0|2|a|c;1|Infinity;2;", "a"), "c");
}

TEST(Lookup, ReadsOpenFstsNumbers) {
  const TempFolder folder;
  const AttOptions tables{
      .input_symbols = folder.Write("in", "<eps> 0\ncat\t1\n"),
      .output_symbols = folder.Write("out", "<eps>\t0\r\nchat\t1\r\n+N\t12\r\n")};
  const std::string_view numbered = "0|1|1|1;1|2|0|12;2;";
  EXPECT_EQ(Apply(Open(numbered, Direction::kForward, tables), "cat"), "chat+N");
  EXPECT_THAT(ErrorOf(Open(numbered)), HasSubstr("give their symbol table with --symbols"));
  EXPECT_THAT(ErrorOf(Open(numbered, Direction::kForward, {.input_symbols = tables.input_symbols})),
              HasSubstr("t.att:2: the symbol table has no number 12"));
  EXPECT_EQ(Apply(Open(numbered, Direction::kForward, {AttOptions::Labels::kText}), "10"), "112");
  EXPECT_EQ(Apply("0|1|228|97;1;", "ä"), "a");
  EXPECT_EQ(Apply("0|1|195|97;1|2|164|0;2;", "ä"), "a");
  EXPECT_EQ(Apply("0|0|0|1;0|0|1|0;0;", "011"), "100");
}

TEST(Lookup, TakesTheLongestSymbolOfTheTapesThatItsToolkitDoes) {
  const std::string text = "0|1|ab|X;0|2|a|Y;2|1|b|Z;0|3|e|ef;3|1|f|T;1";
  EXPECT_EQ(Apply(text, "ab"), "X");
  EXPECT_EQ(Apply(text, "ef"), "");
  EXPECT_EQ(Apply(text + "|0.0", "ef"), "efT");
}

TEST(Lookup, IdentityAndUnknownMatchOnlyWhatTheNetDoesNotName) {
  const std::string text =
      "0|0|@_IDENTITY_SYMBOL_@|@_IDENTITY_SYMBOL_@;0|0|e|b;0|1|@_UNKNOWN_SYMBOL_@|z;0;1";
  EXPECT_EQ(Apply(text, "eł"), "bz bł");
  EXPECT_EQ(Apply(text, "b"), "");
  EXPECT_EQ(Apply(Open(text, Direction::kInverse), "z"), "?");
  EXPECT_EQ(Apply(text, "e\u0301e"), "e\u0301b");
  EXPECT_EQ(Apply(text + "|0.0", "e\u0301e"), "b\u0301b");
}

TEST(Lookup, ObeysFlagDiacritics) {
  const auto passes = [](std::initializer_list<const char*> flags, std::string_view end = "") {
    std::string text;
    int state = 0;
    for (const char* flag : flags) {
      absl::StrAppend(&text, state, "|", state + 1, "|@", flag, "@|@", flag, "@;");
      ++state;
    }
    return Apply(absl::StrCat(text, state, "|99|a|b;99", end), "a") == "b";
  };
  EXPECT_TRUE(passes({"P.F.x", "R.F.x", "R.F", "D.F.y", "U.F.x", "D.G"}));
  EXPECT_TRUE(passes({"N.F.x", "D.F.x", "U.F.y", "R.F.y", "C.F", "D.F"}));
  EXPECT_TRUE(passes({"P.F.x", "P.G.x", "E.F.G"}));
  EXPECT_FALSE(passes({"P.F.x", "P.G.y", "E.F.G"}));
  EXPECT_FALSE(passes({"R.F"}));
  EXPECT_FALSE(passes({"P.F"}));  // Without a value, it is an ordinary symbol.
  EXPECT_FALSE(passes({"P.F.x", "D.F"}));
  EXPECT_FALSE(passes({"U.F.x", "U.F.y"}));
  EXPECT_FALSE(passes({"N.F.x", "U.F.x"}));
  EXPECT_FALSE(passes({"N.F.x", "R.F.y"}));
  EXPECT_FALSE(passes({"N.F.x", "D.F.y"}));
  EXPECT_TRUE(passes({"N.F.x", "D.F.y"}, "|0.0"));
  // A flag that one path has set does not reach the next.
  EXPECT_EQ(Apply("0|1|@P.F.x@|p;0|1|@P.G.x@|q;1|2|@D.F@|@D.F@;1|2|@D.G@|g;2;", ""), "pg q");
}

TEST(Lookup, GoesRoundAnEpsilonCycleOnceAndSaysSo) {
  EXPECT_EQ(Apply("0|0|@0@|x;0|1|a|b;1;", "a"), "b xb…");
  EXPECT_EQ(Apply("0|2|@0@|@0@;2|0|@0@|@0@;0|1|a|b;1;", "a"), "b");
  EXPECT_EQ(Apply("0|0|@P.F.x@|@P.F.x@;0|2|@R.F.x@|@R.F.x@;2|1|a|b;1;", "a"), "b");
  EXPECT_EQ(Apply("0|2|a|c;2|2|@0@|x;2|1|b|b;0|3|a|d;3|1|a|d;1;", "aa"), "dd");
}

TEST(Lookup, CutsOffMillionsOfPathsAndGoesOn) {
  const Lookup lookup(Must(Open("0|0|a|x;0|0|a|y;0;")));
  Lookup::Worker worker(lookup);
  EXPECT_TRUE(absl::IsResourceExhausted(worker.Apply(std::string(60, 'a'))));
  EXPECT_EQ(worker.results().size(), 100'000);
  EXPECT_EQ(worker.Apply("aa"), absl::OkStatus());
  EXPECT_EQ(worker.results().size(), 4);
}

TEST(Lookup, ABadFileIsNamedWithItsLineAndRemedy) {
  EXPECT_THAT(ErrorOf(Open("0|1|a|b;x|1|a|b;")),
              HasSubstr("t.att:2: expected the number of a state"));
  EXPECT_THAT(ErrorOf(Open("0|1|a|b;1|2|a|b|heavy;")),
              HasSubstr("t.att:2: 'heavy' is not a weight"));
  EXPECT_THAT(ErrorOf(Open("0|1|a|b;1|2|a;")), HasSubstr("t.att:2: expected 4 or 5 fields"));
  EXPECT_THAT(ErrorOf(Open("0|1|a|b;1|2|\xE4|b;")), HasSubstr("t.att:2: invalid UTF-8"));
  EXPECT_THAT(ErrorOf(Open("")), HasSubstr("holds no transducer"));
  EXPECT_THAT(ErrorOf(Open({"HFST\0x", 6})), HasSubstr("hfst-fst2txt"));
}

TEST(Lookup, AppliesThePacksGrammar) {
  const std::filesystem::path pack = SourcePath("tests/packs/version-3/toy.pack");
  const std::string parents = Apply(OpenTransducer(pack, Direction::kForward), "pilotako");
  EXPECT_EQ(parents, "pilota[ko]");
  EXPECT_EQ(Apply(OpenTransducer(pack, Direction::kInverse), parents), "pilotako");
}

// It stands for the files that users have stored, and must never be rebuilt.
const char* const kStored = "tests/transducers/version-1.wordfst";

TEST(Lookup, AStoredTransducerStillOpens) {
  EXPECT_EQ(Apply(OpenTransducer(SourcePath(kStored), Direction::kForward), "käts"), "kät+N+Pl");
  EXPECT_EQ(Apply(OpenTransducer(SourcePath(kStored), Direction::kInverse), "kät+N+Sg"), "kät");
}

// A checksum can be recomputed, so the sections must defend themselves too.
TEST(Lookup, AnAlteredTransducerIsRefusedOrHarmless) {
  const std::string bytes = ReadFile(SourcePath(kStored));
  EXPECT_THAT(
      ErrorOf(OpenTransducer(TempFolder().Write("t", bytes.substr(0, 99)), Direction::kForward)),
      HasSubstr("t: the transducer is damaged"));
  std::mt19937 random(1);
  int refused = 0;
  int applied = 0;
  for (int round = 0; round < 1000; ++round) {
    std::string body = bytes.substr(32);
    for (int i = 0; i < 6; ++i)
      body[random() % body.size()] = static_cast<char>(random() % 2 == 0 ? random() : random() % 8);
    absl::StatusOr<CompiledNet> net = CompiledNet::Parse(body, Direction::kForward);
    refused += net.ok() ? 0 : 1;
    if (net.ok()) applied += Lookup::Worker(Lookup(*net)).Apply("käts").ok() ? 1 : 0;
  }
  EXPECT_GT(refused, 100);
  EXPECT_GT(applied, 100);
}

}  // namespace
}  // namespace wordkin
