#include "tools/eval/baselines/most_frequent.h"

#include <algorithm>
#include <map>

#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "text/affixes.h"
#include "text/word.h"

namespace wordkin {
namespace {

constexpr Letters AffixChange::* kParts[] = {&AffixChange::old_start, &AffixChange::new_start,
                                             &AffixChange::old_end, &AffixChange::new_end};

struct Share {
  float share = 0;
  AffixChange change;
};

struct MostFrequent final : Rewriter {
  absl::StatusOr<std::vector<Rewriting>> Rewrite(std::span<const TextPair> pairs,
                                                 int top) const override {
    std::vector<Rewriting> results;
    for (const TextPair& pair : pairs) {
      std::vector<Rewriting::Guess>& guesses = results.emplace_back().guesses;
      const auto [begin, end] = changes.equal_range(pair.tag);
      for (auto each = begin; each != end && std::ssize(guesses) < top; ++each) {
        if (const auto output = each->second.change.Apply(pair.input)) {
          guesses.push_back({*output, each->second.share});
        }
      }
    }
    return results;
  }

  std::multimap<std::string, Share> changes;  // By tag, the most frequent first.
};

}  // namespace

// A line for each change: its tag, its share, and its parts.
std::string TrainMostFrequent(std::span<const TextPair> pairs) {
  std::map<std::string, std::map<AffixChange, int>> counts;
  std::map<std::string, double> totals;
  for (const TextPair& pair : pairs) {
    const AffixChange change = AffixChange::Between(pair.input, pair.output);
    if (change.Apply(pair.input) == pair.output) ++counts[pair.tag][change];
    ++totals[pair.tag];
  }
  std::string text;
  for (const auto& [tag, changes] : counts) {
    std::vector<std::pair<AffixChange, int>> ranked(changes.begin(), changes.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<AffixChange, int>::second);
    for (const auto& [change, count] : ranked) {
      absl::StrAppend(&text, tag, "\t", count / totals[tag]);
      for (const auto part : kParts) absl::StrAppend(&text, "\t", ToUtf8(change.*part));
      text += '\n';
    }
  }
  return text;
}

absl::StatusOr<std::unique_ptr<Rewriter>> OpenMostFrequent(std::string_view bytes) {
  auto system = std::make_unique<MostFrequent>();
  for (const std::string_view line : absl::StrSplit(bytes, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> cells = absl::StrSplit(line, '\t');
    Share each;
    if (cells.size() != 2 + std::size(kParts) || !absl::SimpleAtof(cells[1], &each.share)) {
      return absl::DataLossError("the table of changes is malformed");
    }
    for (size_t cell = 2; const auto part : kParts) {
      ABSL_ASSIGN_OR_RETURN(each.change.*part, DecodeUtf8(cells[cell++]));
    }
    system->changes.emplace(cells[0], std::move(each));
  }
  return system;
}

}  // namespace wordkin
