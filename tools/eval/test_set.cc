#include "tools/eval/test_set.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "hybrid/pack.h"
#include "hybrid/pipeline/casing.h"

namespace wordkin {
namespace {

constexpr size_t kMostSources = 12;

// A row as the word and its parents, whichever the task.
std::pair<Letters, std::vector<Letters>> Relation(const GoldItem& item, const std::string& answer) {
  const Letters input = Fold(*DecodeUtf8(item.input));
  if (item.slot.empty()) return {input, item.FoldedWords(answer)};
  return {item.FoldedWords(answer)[0], {input}};
}

Overlap FindOverlap(const Gold& gold, std::span<const Gold> training, GoldFamilies& gold_families) {
  std::set<std::pair<std::string_view, std::string_view>> inputs;
  std::set<std::pair<Letters, std::vector<Letters>>> rows;
  std::set<std::uint64_t> families;
  for (const Gold& file : training) {
    for (const GoldItem& item : file.items) {
      inputs.emplace(item.input, item.slot);
      for (const std::string& answer : item.answers) rows.insert(Relation(item, answer));
      families.insert(gold_families.Family(item));
    }
  }
  Overlap overlap;
  for (const GoldItem& item : gold.items) {
    overlap.inputs.Add(inputs.contains({item.input, item.slot}));
    overlap.answers.Add(std::ranges::any_of(item.answers, [&](const std::string& answer) {
      return rows.contains(Relation(item, answer));
    }));
    overlap.families.Add(families.contains(gold_families.Family(item)));
  }
  return overlap;
}

// `group` names an item's group. Those that `groups` lacks follow it in alphabetical order.
Breakdown Divide(const Gold& gold, std::string name, std::vector<std::string> groups,
                 const auto& group) {
  std::set<std::string> others;
  for (size_t i = 0; i < gold.items.size(); ++i) others.emplace(group(gold.items[i], i));
  for (const std::string& known : groups) others.erase(known);
  groups.insert(groups.end(), others.begin(), others.end());
  Breakdown breakdown{std::move(name), groups};
  for (size_t i = 0; i < gold.items.size(); ++i) {
    breakdown.members.push_back(
        static_cast<int>(std::ranges::find(groups, group(gold.items[i], i)) - groups.begin()));
  }
  return breakdown;
}

std::vector<Breakdown> MakeBreakdowns(const TestSet& test_set) {
  const Gold& gold = test_set.gold;
  const bool deriving = gold.task == Task::kDerive;
  const auto simple = [](const GoldItem& item) { return item.IsUnmotivated(item.answers[0]); };
  const auto word = [](const GoldItem& item) { return Relation(item, item.answers[0]).first; };
  std::vector<Breakdown> all;
  all.push_back(Divide(gold, deriving ? "slot" : "class", {}, [&](const GoldItem& item, size_t) {
    return deriving ? item.slot : std::string(kClassNames[Index(item.classes[0])]);
  }));
  all.push_back(
      Divide(gold, "regularity", {"regular", "irregular"}, [&](const GoldItem& item, size_t i) {
        return simple(item) ? "unmotivated" : (test_set.reach[i].written ? "regular" : "irregular");
      }));
  all.push_back(Divide(
      gold, "lexicon", {"answer listed", "answer not listed"}, [&](const GoldItem& item, size_t i) {
        const Lexicon& lexicon = *test_set.lexicons[i];
        const auto listed = [&](const Letters& each) {
          return IsListed(lexicon.FindForm(lexicon.Find(Fold(each)), each));
        };
        const bool any = std::ranges::any_of(item.answers, [&](const std::string& answer) {
          return std::ranges::all_of(item.Words(answer), listed);
        });
        return simple(item) ? "unmotivated" : (any ? "answer listed" : "answer not listed");
      }));
  const std::vector<std::string> frequencies = {"unseen", "Zipf under 2", "Zipf 2 to 3",
                                                "Zipf 3 to 4", "Zipf 4 and over"};
  all.push_back(Divide(gold, "frequency", frequencies, [&](const GoldItem& item, size_t i) {
    const Entry* entry = test_set.lexicons[i]->Find(word(item));
    return frequencies[entry == nullptr || entry->frequency == 0
                           ? 0
                           : std::clamp(entry->frequency / kZipfSteps, 1, 4)];
  }));
  const std::vector<std::string> lengths = {"up to 6 letters", "7 to 9 letters", "10 to 12 letters",
                                            "13 letters and over"};
  all.push_back(Divide(gold, "length", lengths, [&](const GoldItem& item, size_t) {
    return lengths[std::clamp((static_cast<int>(word(item).size()) - 4) / 3, 0, 3)];
  }));
  std::map<std::string_view, int> sources;
  for (const GoldItem& item : gold.items) ++sources[item.source];
  if (sources.size() <= kMostSources && !sources.rbegin()->first.empty()) {
    all.push_back(Divide(gold, "source", {}, [](const GoldItem& item, size_t) {
      return item.source.empty() ? "unnamed" : item.source;
    }));
  }
  return all;
}

}  // namespace

absl::StatusOr<TestSet> TestSet::Create(Gold gold, std::span<const Gold> training,
                                        const Polyglot& packs, bool oracle, std::uint64_t seed) {
  // The resampled families are the gold's own, so that naming training data changes no interval.
  GoldFamilies gold_families;
  gold_families.Add(gold);
  std::vector<std::uint64_t> families;
  std::vector<double> tokens;
  for (const GoldItem& item : gold.items) {
    families.push_back(gold_families.Family(item));
    tokens.push_back(item.tokens);
  }
  TestSet test_set{.gold = std::move(gold),
                   .gold_families = std::move(gold_families),
                   .bootstrap = {families, seed, std::move(tokens)}};
  for (const std::span files : {std::span<const Gold>(&test_set.gold, 1), training}) {
    for (const Gold& file : files) {
      test_set.gold_families.Add(file);
      for (const GoldItem& item : file.items) {
        for (const std::string& answer : item.answers) {
          const auto [word, parents] = Relation(item, answer);
          test_set.parents[word].insert(parents.begin(), parents.end());
        }
      }
    }
  }
  for (const Cell& cell : CellsOf(test_set.gold.items))
    test_set.lexicons.push_back(&packs.Guess(cell).engine.pack().lexicon);
  ABSL_ASSIGN_OR_RETURN(test_set.reach, MeasureReach(packs, test_set.gold, oracle));
  test_set.breakdowns = MakeBreakdowns(test_set);
  if (!training.empty())
    test_set.overlap = FindOverlap(test_set.gold, training, test_set.gold_families);
  return test_set;
}

}  // namespace wordkin
