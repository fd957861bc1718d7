// Edit scripts, and the batched int8 search against one output at a time on LibTorch.
#include <cmath>
#include <cstdlib>

#include "hybrid/pack.h"
#include "hybrid/pipeline/proposals.h"
#include "neural/int8.h"
#include "neural/search.h"
#include "neural/torch_plugin.h"
#include "tests/support.h"

namespace {
thread_local size_t allocations = 0;
}  // namespace

// These replace the standard ones in the whole test program, to count.
void* operator new(size_t size) {
  ++allocations;
  if (void* memory = std::malloc(std::max<size_t>(size, 1))) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

namespace wordkin {
namespace {

Script ToScript(const Vocabulary& vocabulary, LettersView input, LettersView output) {
  Script script;
  vocabulary.AppendScript(input, output, script);
  return script;
}

Letters RunScript(const Vocabulary& vocabulary, LettersView input, const Script& script) {
  Letters output;
  for (int cursor = 0; const int action : script) {
    output += vocabulary.Written(input, cursor, action);
    cursor = vocabulary.CursorAfter(action, cursor);
  }
  return output;
}

TEST(Script, RunsBackToTheOutputThatItWasMadeFrom) {
  const Vocabulary vocabulary(U"abc", {});
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    const Word input = Must(Word::Parse(ToUtf8(RandomWord(random, U"abc", 1, 12))));
    const Letters parts[] = {RandomWord(random, U"abcA", 1, 8), RandomWord(random, U"abc", 1, 8)};
    const Letters output = ToOutput(input, std::span(parts).first(1 + i % 2));
    ASSERT_TRUE(RunScript(vocabulary, input.folded, ToScript(vocabulary, input.folded, output)) ==
                output);
  }
}

TEST(Script, CopiesUnseenLettersInFewSteps) {
  const Vocabulary vocabulary(U"", {});
  const Word input = Must(Word::Parse("Łódźschuh"));
  const Letters output = ToOutput(input, std::vector<Letters>{U"Łódź", U"Schuh"});
  const Script script = ToScript(vocabulary, input.folded, output);
  EXPECT_EQ(script.size(), 4);
  EXPECT_TRUE(RunScript(vocabulary, input.folded, script) == output);
}

class Searching : public testing::Test {
 protected:
  // Every way to cut each word in two, and the word itself. Some words start alike, and one recurs.
  Searching() {
    for (const char* text :
         {"Gartenzaun", "Gartentor", "Ei", "unfreundlich", "Donaudampfschiff", "x", "Ei"}) {
      words_.push_back(Must(Word::Parse(text)));
    }
    for (const Word& word : words_) {
      queries_.push_back({word.folded, word.casing, Vocabulary::kRetrieve});
      outputs_.push_back({ToOutput(word, {&word.letters, 1})});
      for (size_t cut = 1; cut < word.letters.size(); ++cut) {
        Letters parts[] = {word.letters.substr(0, cut), word.letters.substr(cut)};
        parts[1][0] = ToUpper(parts[1][0]);
        outputs_.back().push_back(ToOutput(word, parts));
      }
    }
  }

  // The plain oracle: one word, one output, one step at a time.
  float ScoreAlone(Session& session, const Query& query, LettersView output) const {
    session.Start({&query, 1});
    session.Rewind();
    float score = 0;
    int echo = vocabulary_.TaskToken(query.task);
    int cursor = 0;
    for (const int action : ToScript(vocabulary_, query.folded, output)) {
      score += session.Advance(std::array{0}, {{0}, {echo}, {cursor}})[0][action];
      echo = vocabulary_.Echo(action);
      cursor = vocabulary_.CursorAfter(action, cursor);
    }
    return std::max(score, kLowestScore);
  }

  std::vector<ScoreRequest> Ask(const Backend& backend, bool given, float threshold,
                                const Constraint& allows) {
    std::vector<ScoreRequest> requests(words_.size());
    std::vector<ScoreRequest*> batch;
    for (int word = 0; ScoreRequest& request : requests) {
      for (const Letters& output : outputs_[word]) request.given += given ? output : U"";
      request.word = word++;
      request.threshold = threshold;
      batch.push_back(&request);
    }
    Search search(vocabulary_, backend);
    search.Start(queries_);
    search.Run(batch, allows);
    return requests;
  }

  std::unique_ptr<Backend> Torch(bool half) const {
    return Must(Must(TorchPlugin::Load())->NewBackend(*pack_.network, {.half = half}));
  }

  Pack pack_ = Must(Pack::Open(PackPath("de")));
  const Vocabulary& vocabulary_ = pack_.network->architecture.vocabulary;
  std::unique_ptr<Backend> int8_ = NewInt8Backend(*pack_.network);
  std::vector<Word> words_;
  std::vector<Query> queries_;
  std::vector<std::vector<Letters>> outputs_;
};

TEST_F(Searching, BatchesAndSharedStepsChangeNoScore) {
  const std::vector<ScoreRequest> results = Ask(*int8_, true, -3, IsWellFormed);
  const std::vector<ScoreRequest> halved = Ask(*Torch(/*half=*/true), true, -3, IsWellFormed);
  const std::unique_ptr<Backend> torch = Torch(/*half=*/false);
  const std::unique_ptr<Session> alone = int8_->NewSession(), reference = torch->NewSession();
  int likely = 0;
  for (size_t i = 0; i < words_.size(); ++i) {
    for (size_t k = 0; k < outputs_[i].size(); ++k) {
      const float score = results[i].scores[k];
      const float exact = ScoreAlone(*reference, queries_[i], outputs_[i][k]);
      EXPECT_EQ(score, ScoreAlone(*alone, queries_[i], outputs_[i][k]));
      // Rounding errors grow with the logits, so an all but impossible output may be further off.
      EXPECT_NEAR(score, exact, std::max(0.35, -0.04 * score));
      EXPECT_NEAR(halved[i].scores[k], exact, 0.05);
      likely += score > -3 ? 1 : 0;
    }
  }
  EXPECT_GE(likely, 3);
}

TEST_F(Searching, AllocatesNothingOnceItsBuffersHaveGrown) {
  std::vector<ScoreRequest> requests = Ask(*int8_, true, -7, IsWellFormed);
  std::vector<ScoreRequest*> batch;
  for (ScoreRequest& request : requests) batch.push_back(&request);
  const Constraint allows = InLexicon(pack_.grammar, pack_.lexicon);
  Search search(vocabulary_, *int8_);
  const auto count = [&] {
    const size_t before = allocations;
    search.Start(queries_);
    search.Run(batch, allows);
    return allocations - before;
  };
  EXPECT_GT(count(), 0);
  count();  // Two of the buffers take turns.
  EXPECT_EQ(count(), 0);
}

TEST_F(Searching, ProposesEveryOutputAboveTheThreshold) {
  constexpr float kThreshold = -7;
  const std::vector<ScoreRequest> scored = Ask(*int8_, true, 0, IsWellFormed);
  const std::vector<ScoreRequest> found = Ask(*int8_, false, kThreshold, IsWellFormed);
  int above = 0;
  for (size_t i = 0; i < words_.size(); ++i) {
    double total = 0;
    std::vector<Letters> proposed;
    for (const ScoreRequest::Proposal& proposal : found[i].proposals) {
      total += std::exp(proposal.score);
      proposed.emplace_back(found[i].Output(proposal));
    }
    EXPECT_LE(total, 1.001);
    for (size_t k = 0; k < outputs_[i].size(); ++k) {
      if (scored[i].scores[k] < kThreshold) continue;
      EXPECT_EQ(std::ranges::count(proposed, outputs_[i][k]), 1);
      ++above;
    }
  }
  EXPECT_GE(above, 5);
}

TEST_F(Searching, LexicalProposalsAreWordsOfTheLexicon) {
  int parts = 0;
  for (const ScoreRequest& result :
       Ask(*int8_, false, -12, InLexicon(pack_.grammar, pack_.lexicon))) {
    for (const ScoreRequest::Proposal& proposal : result.proposals) {
      for (const OutputPart& part : SplitOutput(result.Output(proposal))) {
        EXPECT_NE(pack_.lexicon.Find(part.letters), nullptr) << ToUtf8(part.letters);
        ++parts;
      }
    }
  }
  EXPECT_GT(parts, 10);
}

}  // namespace
}  // namespace wordkin
