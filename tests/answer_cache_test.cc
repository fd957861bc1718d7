// The cache of answers, against a function that needs none.
#include <thread>

#include "absl/strings/str_cat.h"
#include "hybrid/answer_cache.h"
#include "hybrid/packed_answers.h"
#include "tests/support.h"

namespace wordkin {
namespace {

std::string TextFor(std::string_view key) {
  return key.ends_with('7') ? "" : absl::StrCat(key, " has this text");
}

// Returns the keys that were missing. Those that end in 3 are never set.
std::vector<std::string> Ask(AnswerCache* cache, std::span<const std::string> keys) {
  AnswerCache::Batch batch(cache);
  for (const std::string_view key : keys) batch.Add({key.substr(0, 1), key.substr(1)});
  std::vector<std::string> missing;
  for (const size_t item : batch.FindMissing()) {
    if (!keys[item].ends_with('3')) batch.Set(missing.size(), TextFor(keys[item]));
    missing.push_back(keys[item]);
  }
  batch.Commit();
  for (size_t i = 0; i < keys.size(); ++i) {
    if (keys[i].ends_with('3')) {
      EXPECT_EQ(batch.TextOf(i), std::nullopt);
      EXPECT_EQ(missing.at(batch.MissingFor(i)), keys[i]);
    } else {
      EXPECT_EQ(batch.TextOf(i), TextFor(keys[i]));
    }
  }
  return missing;
}

// Every other one is among a few that are always in use.
std::vector<std::string> Keys(std::mt19937& random) {
  std::vector<std::string> keys(200);
  for (size_t i = 0; i < keys.size(); ++i)
    keys[i] = absl::StrCat(i % 2 == 0 ? i % 100 : 100 + random() % 100'000);
  return keys;
}

TEST(AnswerCache, AsksForEachKeyOnceEvenWithNoCache) {
  const std::vector<std::string> keys = {"1", "27", "1", "3", "27", "3"};
  EXPECT_THAT(Ask(nullptr, keys), testing::ElementsAre("1", "27", "3"));
  AnswerCache cache;
  EXPECT_THAT(Ask(&cache, keys), testing::ElementsAre("1", "27", "3"));
  EXPECT_THAT(Ask(&cache, keys), testing::ElementsAre("3"));
}

TEST(AnswerCache, ForgetsTheUnusedButNeverAnswersWrongly) {
  AnswerCache cache(size_t{1} << 20);
  std::mt19937 random(1);
  Ask(&cache, Keys(random));
  size_t hits = 0;
  for (int round = 0; round < 1000; ++round) {
    const std::vector<std::string> missing = Ask(&cache, Keys(random));
    ASSERT_TRUE(
        std::ranges::all_of(missing, [](const std::string& key) { return key.size() > 2; }));
    hits += 100 - missing.size();
  }
  // With room for all, about 33,000 would hit.
  EXPECT_GT(hits, 5000);
  EXPECT_LT(hits, 25'000);
}

TEST(AnswerCache, ServesThreadsWhileItGrowsAndForgets) {
  AnswerCache cache(size_t{1} << 18);
  std::vector<std::jthread> threads;
  for (int seed = 0; seed < 4; ++seed) {
    threads.emplace_back([&, seed] {
      std::mt19937 random(seed);
      for (int round = 0; round < 200; ++round) Ask(&cache, Keys(random));
    });
  }
}

TEST(PackedAnswers, KeepEveryField) {
  const Engine engine = OpenPack("de", {.cache = false});
  for (const char* word : {"Arbeitsämtern", "Tor", "Zerlesbarkeit", ""}) {
    const std::vector<Answer> answers = Must(engine.Retrieve(word, {.top = 5}));
    std::string bytes;
    PackAnswers(answers, bytes);
    EXPECT_TRUE(UnpackAnswers(bytes) == answers) << word;
  }
}

}  // namespace
}  // namespace wordkin
