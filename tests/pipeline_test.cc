// Answering, explaining and training take a word through the same stages, and the narrow ones stand
// in for the later ones only where they can.
#include <cmath>

#include "absl/strings/str_cat.h"
#include "hybrid/ranking/feature_sets.h"
#include "tests/support.h"
#include "tools/training/ranker_examples.h"

namespace wordkin {
namespace {

using testing::HasSubstr;

// Dictionary forms from all over the lexicon.
std::vector<std::string> Lemmas(const Lexicon& lexicon, size_t count, PosSet pos = 0) {
  std::vector<std::string> words;
  const size_t step = lexicon.entries().size() / count;
  for (size_t number = 0; words.size() < count;
       number = (number + step + 1) % lexicon.entries().size()) {
    const Form& form = lexicon.Forms(&lexicon.entries()[number])[0];
    if (form.lists != 0 && (form.pos & pos) == pos) words.push_back(ToUtf8(lexicon.Spelling(form)));
  }
  return words;
}

// The plain way from what training sees to probabilities, best first and without "none of these".
std::vector<float> Probabilities(const Ranker& ranker, const RankerExample& example,
                                 size_t ranking) {
  std::vector<float> odds;
  for (const RankerExample::Choice& choice : example.rankings[ranking]) {
    Ranker::Sum sum;
    for (const Features& features :
         {example.shared, example.candidates[choice.candidate], choice.extra})
      ranker.Add(features, sum, sum);
    float score = 0;
    ranker.Score({&sum, 1}, &score);
    odds.push_back(std::exp(score + choice.prior));
  }
  const float total = std::accumulate(odds.begin(), odds.end(), 0.0F);
  odds.pop_back();
  for (float& each : odds) each /= total;
  std::ranges::sort(odds, std::greater());
  return odds;
}

TEST(Pipeline, AnsweringExplainingAndTrainingAgree) {
  const Engine engine = OpenPack("de");
  const Pack& pack = engine.pack();
  const Options options{.lemmas = true, .core = false, .narrow = false};
  int compared = 0;
  for (const std::string& word : Lemmas(pack.lexicon, 60)) {
    // A common word has a margin that training does not see.
    const Word parsed = Must(Word::Parse(word));
    if (pack.lexicon.Find(parsed.folded)->frequency >= 4 * kZipfSteps) continue;
    for (const int slot : {-1, 0}) {
      SCOPED_TRACE(absl::StrCat(word, " ", slot));
      const Cell cell{word, slot < 0 ? "" : std::string_view(pack.grammar.slots()[slot])};
      const Task task = TaskOf(cell.slot);
      const std::vector<CandidateTrace> traces = Must(engine.Examine(task, {&cell, 1}, options)[0]);
      EXPECT_TRUE(traces[0].answer == Must(engine.Run(task, {&cell, 1}, options)[0])[0]);

      RankerExamples collected;
      ASSERT_EQ(CollectRankerExamples(pack, std::array{Example{parsed, slot}}, 0, collected),
                absl::OkStatus());
      const RankerExample& example = collected[Index(task)].at(0);
      std::vector<float> by_rules, in_the_end;
      for (const CandidateTrace& trace : traces) {
        if (trace.by_rules) by_rules.push_back(*trace.by_rules);
        in_the_end.push_back(trace.probability);
      }
      std::ranges::sort(by_rules, std::greater());
      EXPECT_THAT(Probabilities(*pack.combiners[Index(task)], example, 0),
                  testing::Pointwise(testing::FloatNear(1e-4F), by_rules));
      // The best answer keeps the probability that the quick search gave it, among fewer rivals.
      const std::vector<float> trained = Probabilities(*pack.combiners[Index(task)], example, 1);
      for (size_t i = 1; i < 3 && i < in_the_end.size(); ++i) {
        EXPECT_THAT(trained, testing::Contains(testing::FloatNear(in_the_end[i], 2e-3F)));
      }
      ++compared;
    }
  }
  EXPECT_GT(compared, 100);
}

class Narrow : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, Narrow, testing::ValuesIn(kLanguages),
                         [](const auto& each) { return each.param; });

// It fails if a grammar has gained a rule for very many words, and its pack was not trained again.
TEST_P(Narrow, AnswersMostWordsAndMostlyAsTheLaterStagesDo) {
  const Engine engine = OpenPack(GetParam());
  for (const std::string_view slot : {"", "RESULT"}) {
    const std::vector<std::string> words =
        Lemmas(engine.pack().lexicon, 400, slot.empty() ? 0 : kVerb);
    std::vector<Cell> cells;
    for (const std::string& word : words) cells.push_back({word, slot});
    for (const System system : {System::kHybrid, System::kFst}) {
      SCOPED_TRACE(absl::StrCat(slot, " ", kSystemNames[Index(system)]));
      const Task task = TaskOf(slot);
      const auto traces = engine.Examine(task, cells, {.system = system, .core = false});
      const auto quick = engine.Run(task, cells, {.system = system, .core = false});
      const auto slow = engine.Run(task, cells, {.system = system, .core = false, .narrow = false});
      int sure = 0, confident = 0, same = 0;
      for (size_t i = 0; i < cells.size(); ++i) {
        const CandidateTrace best = Must(traces[i])[0];
        EXPECT_TRUE(best.answer == Must(quick[i])[0]) << words[i];
        EXPECT_TRUE(best.sure || quick[i] == slow[i]) << words[i];
        sure += best.sure ? 1 : 0;
        if (Must(slow[i])[0].confidence < 0.8) continue;
        ++confident;
        same += AnswerText(task, best.answer) == AnswerText(task, Must(slow[i])[0]) ? 1 : 0;
      }
      EXPECT_GT(sure, 0.6 * cells.size());
      EXPECT_GT(same, 0.9 * confident);
    }
  }
}

// A shipped pack whose grammar was edited and not trained again.
class Edited {
 public:
  Edited(std::string_view language, std::string_view old, std::string_view fresh)
      : before(OpenPack(language)), after(before) {
    std::vector<Source> sources = Must(before.pack().Sources());
    std::string& text = sources[0].text;
    text.replace(old.empty() ? text.size() : text.find(old), old.size(), fresh);
    grammar_ = Must(CompileGrammar(Must(ParseGrammar(sources))));
    Pack pack = before.pack();
    pack.grammar = Must(Grammar::Parse(grammar_));
    after = Must(Engine::Create(pack));
  }

  Engine before;
  Engine after;

 private:
  std::string grammar_;
};

CandidateTrace Best(const Engine& engine, const Cell& cell) {
  return Must(engine.Examine(TaskOf(cell.slot), {&cell, 1}, {.core = false})[0])[0];
}

TEST(NarrowStages, LeaveANewRuleAndAnExceptionToTheLaterOnes) {
  const Edited nl(
      "nl", "",
      "\nrule test: noun -> noun, weight 0\n form STEM +deur\n except qqq -> fietspomp\n");
  for (const char* word : {"keukendeur", "fietspomp"}) {
    EXPECT_TRUE(Best(nl.before, {word}).sure) << word;
    EXPECT_FALSE(Best(nl.after, {word}).sure) << word;
  }
  EXPECT_EQ(Best(nl.after, {"fietspomp"}).answer.parents[0].word, "qqq");
  // The edited pack filters its paths after the search, and the other one in it.
  for (const std::string& word : Lemmas(nl.before.pack().lexicon, 500)) {
    for (const Cell& cell : {Cell{word}, Cell{word, "DIMINUTIVE"}}) {
      EXPECT_TRUE(word.ends_with("deur") ||
                  Best(nl.before, cell).answer == Best(nl.after, cell).answer)
          << word;
    }
  }
}

TEST(NarrowStages, HideNoNewFormOfAnOldRule) {
  const std::string_view form = "form STEM +ness\n";
  const Edited en("en", form, absl::StrCat(form, "  form STEM +qwertz\n"));
  EXPECT_NE(Best(en.before, {"darkqwertz"}).answer.rule, "ness");
  const Answer answer = Best(en.after, {"darkqwertz"}).answer;
  EXPECT_EQ(answer.rule, "ness");
  EXPECT_EQ(answer.parents[0].word, "dark");
}

TEST(FeatureSets, AnUnknownSetOrShapeIsRefused) {
  const auto check = [](const FeatureSet& written, int towers) {
    TensorWriter writer;
    if (!written.name.empty()) written.Write(towers, writer);
    return writer.Finish();
  };
  EXPECT_THAT(ErrorOf(Ranker::Parse(check({"combiner-9"}, kTowers), kCombinerFeatures)),
              HasSubstr("has the features 'combiner-9'"));
  EXPECT_THAT(ErrorOf(Ranker::Parse(check(kCombinerFeatures, 2), kCombinerFeatures)),
              HasSubstr("the shapes '2x32x16'"));
  EXPECT_THAT(ErrorOf(Ranker::Parse(check(kLemmatizerFeatures, kTowers), kCombinerFeatures)),
              HasSubstr("train the pack again"));
  EXPECT_THAT(ErrorOf(ParseNarrowModels(check({}, 1))), HasSubstr("this wordkin knows 'narrow-1'"));
}

}  // namespace
}  // namespace wordkin
