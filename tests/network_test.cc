// Edit scripts, and the batched int8 search against one output at a time on LibTorch.
#include <cmath>

#include "hybrid/pack.h"
#include "hybrid/proposals.h"
#include "neural/int8.h"
#include "neural/search.h"
#include "neural/torch_plugin.h"
#include "tests/support.h"

namespace wordkin {
namespace {

TEST(Script, RunsBackToTheOutputThatItWasMadeFrom) {
  const Vocabulary vocabulary(U"abc", {});
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    const Word input = Must(Word::Parse(ToUtf8(RandomWord(random, U"abc", 1, 12))));
    const Letters parts[] = {RandomWord(random, U"abcA", 1, 8), RandomWord(random, U"abc", 1, 8)};
    const Letters output = ToOutput(input, std::span(parts).first(1 + i % 2));
    ASSERT_TRUE(vocabulary.Run(input.folded, vocabulary.ToScript(input.folded, output)) == output);
  }
}

TEST(Script, CopiesUnseenLettersInFewSteps) {
  const Vocabulary vocabulary(U"", {});
  const Word input = Must(Word::Parse("Łódźschuh"));
  const Letters output = ToOutput(input, std::vector<Letters>{U"Łódź", U"Schuh"});
  const Script script = vocabulary.ToScript(input.folded, output);
  EXPECT_EQ(script.size(), 4);
  EXPECT_TRUE(vocabulary.Run(input.folded, script) == output);
}

class Searching : public testing::Test {
 protected:
  // The plain oracle: one word, one output, one step at a time.
  float ScoreAlone(Session& session, const Query& query, LettersView output) const {
    session.Start({&query, 1});
    float score = 0;
    int echo = vocabulary_.TaskToken(query.task);
    int cursor = 0;
    for (const int action : vocabulary_.ToScript(query.word->folded, output)) {
      score += session.Advance(std::array{0}, {{0}, {echo}, {cursor}})[0][action];
      echo = vocabulary_.Echo(action);
      cursor = vocabulary_.CursorAfter(action, cursor);
    }
    return std::max(score, kLowestScore);
  }

  // Every way to cut each word in two, and the word itself.
  std::vector<SearchRequest> Requests() {
    for (const char* text : {"Gartenzaun", "Ei", "unfreundlich", "Donaudampfschiff", "x"}) {
      words_.push_back(Must(Word::Parse(text)));
    }
    std::vector<SearchRequest> requests;
    for (const Word& word : words_) {
      requests.push_back(
          {{&word, Vocabulary::kRetrieve}, {ToOutput(word, {&word.letters, 1})}, -3});
      for (size_t cut = 1; cut < word.letters.size(); ++cut) {
        Letters parts[] = {word.letters.substr(0, cut), word.letters.substr(cut)};
        parts[1][0] = ToUpper(parts[1][0]);
        requests.back().outputs.push_back(ToOutput(word, parts));
      }
    }
    return requests;
  }

  Pack pack_ = Must(Pack::Open(PackPath("de")));
  const Vocabulary& vocabulary_ = pack_.network.architecture.vocabulary;
  std::unique_ptr<Backend> int8_ = NewInt8Backend(pack_.network);
  std::unique_ptr<Session> session_ = int8_->NewSession();
  std::vector<Word> words_;
};

TEST_F(Searching, BatchesAndSharedStepsChangeNoScore) {
  const std::vector<SearchRequest> requests = Requests();
  const auto results = Search(vocabulary_, *session_, requests, IsWellFormed);
  const std::unique_ptr<Backend> torch = Must(TorchPlugin::Load())->NewBackend(pack_.network);
  const std::unique_ptr<Session> reference = torch->NewSession();
  int likely = 0;
  for (size_t i = 0; i < requests.size(); ++i) {
    for (size_t k = 0; k < requests[i].outputs.size(); ++k) {
      const float score = results[i].scores[k];
      EXPECT_EQ(score, ScoreAlone(*session_, requests[i].query, requests[i].outputs[k]));
      // Rounding errors grow with the logits, so an all but impossible output may be further off.
      EXPECT_NEAR(score, ScoreAlone(*reference, requests[i].query, requests[i].outputs[k]),
                  std::max(0.15, -0.02 * score));
      likely += score > -3 ? 1 : 0;
    }
  }
  EXPECT_GE(likely, 3);
}

TEST_F(Searching, ProposesEveryOutputAboveTheThreshold) {
  constexpr float kThreshold = -7;
  const std::vector<SearchRequest> given = Requests();
  std::vector<SearchRequest> free = given;
  for (SearchRequest& request : free) request = {request.query, {}, kThreshold};
  const auto scored = Search(vocabulary_, *session_, given, IsWellFormed);
  const auto found = Search(vocabulary_, *session_, free, IsWellFormed);
  int above = 0;
  for (size_t i = 0; i < given.size(); ++i) {
    double total = 0;
    for (const Proposal& proposal : found[i].proposals) total += std::exp(proposal.score);
    EXPECT_LE(total, 1.001);
    for (size_t k = 0; k < given[i].outputs.size(); ++k) {
      if (scored[i].scores[k] < kThreshold) continue;
      EXPECT_EQ(std::ranges::count(found[i].proposals, given[i].outputs[k], &Proposal::output), 1);
      ++above;
    }
  }
  EXPECT_GE(above, 5);
}

TEST_F(Searching, LexicalProposalsAreWordsOfTheLexicon) {
  std::vector<SearchRequest> requests = Requests();
  for (SearchRequest& request : requests) request = {request.query, {}, -12};
  int parts = 0;
  for (const SearchResult& result :
       Search(vocabulary_, *session_, requests, InLexicon(pack_.lexicon))) {
    for (const Proposal& proposal : result.proposals) {
      for (const OutputPart& part : SplitOutput(proposal.output)) {
        EXPECT_NE(pack_.lexicon.Find(part.letters), nullptr) << ToUtf8(part.letters);
        ++parts;
      }
    }
  }
  EXPECT_GT(parts, 10);
}

}  // namespace
}  // namespace wordkin
