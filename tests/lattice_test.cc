// The fast lookup against OpenFst's composition, and one direction against the other.
#include "fst/lattice.h"

#include <fst/compose.h>
#include <fst/vector-fst.h>

#include <set>

#include "hybrid/pack.h"
#include "tests/support.h"

namespace wordkin {
namespace {

// The output with kJoin between its words, the rule, and the weight.
using Paths = std::set<std::tuple<Letters, int, float>>;

TestGrammar German() {
  return Must(TestGrammar::Compile(ReadFile(SourcePath("grammars/de/de.rules"))));
}

Letters Germanish(std::mt19937& random) {
  constexpr LettersView kPieces[] = {U"ge", U"ver", U"un", U"haus", U"bäum", U"a",    U"ł",  U"-",
                                     U"s",  U"en",  U"er", U"ung",  U"chen", U"lich", U"el", U"in"};
  Letters word;
  for (size_t count = 1 + random() % 4; count > 0; --count)
    word += kPieces[random() % std::size(kPieces)];
  return word;
}

fst::StdVectorFst ToOpenFst(const Transducer& transducer) {
  fst::StdVectorFst machine;
  machine.AddStates(transducer.states());
  machine.SetStart(0);
  for (int state = 0; state < machine.NumStates(); ++state) {
    if (transducer.AllArcs(state).empty()) machine.SetFinal(state);
    for (const auto& [input, output, target, weight] : transducer.AllArcs(state)) {
      machine.AddArc(
          state, {IsSilent(input) ? kEpsilon : input, output, weight, static_cast<int>(target)});
    }
  }
  return machine;
}

void ListPaths(const fst::StdVectorFst& machine, int state, const Letters& text, float weight,
               Paths& paths) {
  for (fst::ArcIterator<fst::StdVectorFst> arcs(machine, state); !arcs.Done(); arcs.Next()) {
    const fst::StdArc& arc = arcs.Value();
    if (arc.olabel >= kFirstTag) {
      paths.emplace(text, RuleOf(arc.olabel), weight + arc.weight.Value());
      continue;
    }
    const char32_t letter = arc.olabel == kOther ? U'ł' : static_cast<char32_t>(arc.olabel);
    ListPaths(machine, arc.nextstate, letter == kEpsilon ? text : text + letter,
              weight + arc.weight.Value(), paths);
  }
}

Paths Compose(const Grammar& grammar, const fst::StdVectorFst& machine, LettersView word) {
  fst::StdVectorFst input;
  input.SetStart(input.AddState());
  for (const char32_t letter : word) {
    const int next = input.AddState();
    input.AddArc(next - 1, {grammar.LabelOf(letter), grammar.LabelOf(letter), next});
  }
  input.SetFinal(input.NumStates() - 1);
  fst::StdVectorFst composed;
  fst::Compose(input, machine, &composed);
  Paths paths;
  if (composed.Start() >= 0) ListPaths(composed, composed.Start(), {}, 0, paths);
  return paths;
}

Paths PathsOf(const Lattice& lattice) {
  Paths paths;
  for (const Lattice::Path& path : lattice.paths()) {
    Letters text;
    for (const Lattice::Output& output : path.outputs()) {
      if (!text.empty()) text += char32_t{kJoin};
      text += lattice.Spelling(output);
    }
    paths.emplace(text, path.rule, path.weight);
  }
  return paths;
}

TEST(Lattice, EqualsOpenFstComposition) {
  const TestGrammar german = German();
  const fst::StdVectorFst machine = ToOpenFst(german.grammar.analyzer());
  std::mt19937 random(1);
  Lattice lattice;
  size_t compared = 0;
  for (int i = 0; i < 300; ++i) {
    const Letters word = Germanish(random);
    ASSERT_TRUE(lattice.Retrieve(german.grammar, {}, word, Lattice::Pruning::kNone).ok());
    ASSERT_TRUE(PathsOf(lattice) == Compose(german.grammar, machine, word)) << ToUtf8(word);
    compared += lattice.paths().size();
  }
  EXPECT_GT(compared, 3000);
}

TEST(Lattice, WordsThatAreSearchedTogetherKeepTheirPathsInOrder) {
  const Pack pack = Must(Pack::Open(PackPath("de")));
  const auto in_order = [](const Lattice& lattice) {
    std::vector<std::pair<Letters, int>> paths;
    for (const Lattice::Path& path : lattice.paths())
      paths.emplace_back(lattice.Spelling(path.outputs().back()), path.rule);
    return paths;
  };
  std::mt19937 random(3);
  std::vector<Letters> words(40);
  std::vector<Lattice::Input> inputs;
  for (Letters& word : words) inputs.push_back({word = Germanish(random)});
  Lattice together, alone;
  Paths wider;
  for (const auto pruning : {Lattice::Pruning::kNone, Lattice::Pruning::kWildGuesses,
                             Lattice::Pruning::kCompoundGuesses}) {
    ASSERT_TRUE(together.Search(pack.grammar, pack.lexicon, inputs, pruning).ok());
    Paths all;
    for (size_t i = 0; i < words.size(); ++i) {
      ASSERT_TRUE(together.Spell(i, together.search().outlines(i)).ok());
      ASSERT_TRUE(alone.Retrieve(pack.grammar, pack.lexicon, words[i], pruning).ok());
      EXPECT_TRUE(in_order(together) == in_order(alone)) << ToUtf8(words[i]);
      for (const Lattice::Path& path : together.paths()) {
        for (const Lattice::Output& output : path.outputs())
          EXPECT_EQ(output.entry, pack.lexicon.Find(together.Spelling(output)));
      }
      all.merge(PathsOf(together));
    }
    // Each pruning only takes paths away.
    EXPECT_TRUE(wider.empty() || (all.size() < wider.size() && std::ranges::includes(wider, all)));
    wider = all;
  }
}

// Each path, with what it writes and where, that `keeps` says yes to.
auto SortedPaths(Lattice& lattice, const auto& keeps) {
  std::vector<Lattice::Outline> kept;
  std::ranges::copy_if(lattice.search().outlines(0), std::back_inserter(kept), keeps);
  EXPECT_TRUE(lattice.Spell(0, kept).ok());
  std::multiset<std::tuple<Letters, int, int, int>> paths;
  for (const Lattice::Path& path : lattice.paths()) {
    for (const Lattice::Output& each : path.outputs())
      paths.emplace(lattice.Spelling(each), path.rule, each.share.begin, each.share.end);
  }
  return paths;
}

TEST(Lattice, ForbiddenMarksAndGuessesHideJustTheirPaths) {
  const Pack pack = Must(Pack::Open(PackPath("de")));
  std::mt19937 random(4);
  std::vector<std::uint8_t> guessing(2 * pack.grammar.rules().size());
  for (std::uint8_t& each : guessing) each = random() % 2;
  Lattice whole, filtered(Lattice::Order::kByMarks);
  size_t hidden = 0, shown = 0;
  for (int i = 0; i < 1000; ++i) {
    const Letters word = Germanish(random);
    const int slot = i % 2 == 0 ? -1 : random() % pack.grammar.slots().size();
    const auto pruning = slot < 0 ? Lattice::Pruning::kCompoundGuesses : Lattice::Pruning::kNone;
    std::vector<std::uint8_t> forbidden(slot < 0 ? word.size() : 0), marks = forbidden;
    for (std::uint8_t& each : forbidden) each = random() % 2 == 0 ? 0 : random() % 8;
    const Lattice::Input plain{word, slot}, narrow{word, slot, forbidden};
    ASSERT_TRUE(whole.Search(pack.grammar, pack.lexicon, {&plain, 1}, pruning).ok());
    ASSERT_TRUE(filtered.Search(pack.grammar, pack.lexicon, {&narrow, 1}, pruning, guessing).ok());
    const auto allowed = [&](const Lattice::Outline& outline) {
      if (slot < 0) whole.search().MarksOf(outline, marks);
      bool allows = outline.last.known || guessing[outline.tag - kFirstTag] != 0;
      for (size_t at = 0; at < marks.size(); ++at) allows &= (marks[at] & forbidden[at]) == 0;
      ++(allows ? shown : hidden);
      return allows;
    };
    EXPECT_TRUE(SortedPaths(filtered, [](const auto&) { return true; }) ==
                SortedPaths(whole, allowed))
        << ToUtf8(word);
  }
  EXPECT_GT(std::min(hidden, shown), 2000);
}

TEST(Lattice, WhatARuleDerivesItsInverseRetrieves) {
  const TestGrammar german = German();
  std::mt19937 random(2);
  Lattice derived;
  Lattice retrieved;
  size_t compared = 0;
  for (int i = 0; i < 300; ++i) {
    const Letters base = Germanish(random);
    const int slot = static_cast<int>(random() % german.grammar.slots().size());
    ASSERT_TRUE(derived.Derive(german.grammar, {}, base, slot).ok());
    for (const auto& [word, rule, weight] : PathsOf(derived)) {
      EXPECT_EQ(german.grammar.rules()[rule].slot, slot);
      ASSERT_TRUE(retrieved.Retrieve(german.grammar, {}, word, Lattice::Pruning::kNone).ok());
      ASSERT_TRUE(PathsOf(retrieved).contains({base, rule, weight})) << ToUtf8(word);
      ++compared;
    }
  }
  EXPECT_GT(compared, 500);
}

}  // namespace
}  // namespace wordkin
