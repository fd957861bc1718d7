#include "tools/workbench/coverage.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status_macros.h"
#include "text/file.h"

namespace wordkin {
namespace {

constexpr size_t kEnding = 3;
constexpr size_t kShortestStem = 3;

std::vector<ListCoverage::Ending> CommonEndings(std::span<const ListedWord> words, size_t top) {
  std::map<LettersView, ListCoverage::Ending> by_letters;
  for (const ListedWord& word : words) {
    if (word.folded.size() < kEnding + kShortestStem) continue;
    const LettersView letters = Last(word.folded, kEnding);
    ListCoverage::Ending& ending = by_letters[letters];
    if (ending.words++ == 0) ending = {ToUtf8(letters), 1, ToUtf8(word.letters)};
  }
  std::vector<ListCoverage::Ending> endings;
  for (auto& [letters, ending] : by_letters) endings.push_back(std::move(ending));
  std::ranges::stable_sort(endings, std::greater(), &ListCoverage::Ending::words);
  endings.resize(std::min(top, endings.size()));
  return endings;
}

}  // namespace

absl::StatusOr<ListCoverage> MeasureListCoverage(const Build& build,
                                                 std::span<const ListedWord> words,
                                                 std::span<const Gold> golds, size_t shortest,
                                                 size_t top) {
  ListCoverage coverage;
  Lattice lattice;
  ABSL_ASSIGN_OR_RETURN(const std::vector<Formation> formations,
                        FormationsOf(golds, build.grammar()));
  for (const Formation& formation : formations) {
    ABSL_ASSIGN_OR_RETURN(const bool made, Makes(build.grammar(), formation, lattice));
    coverage.gold.Add(made);
  }
  absl::flat_hash_set<std::string_view> simple;
  for (const Gold& gold : golds) {
    for (const GoldItem& item : gold.items) {
      if (item.IsUnmotivated(item.answers[0])) simple.insert(item.input);
    }
  }
  double tokens = 0;
  for (const ListedWord& word : words) {
    if (word.folded.size() < shortest) continue;
    const std::string text = ToUtf8(word.letters);
    ABSL_RETURN_IF_ERROR(At(text, lattice.Retrieve(build.grammar(), build.lexicon(), word.folded,
                                                   Lattice::UsualPruning(build.grammar()))));
    const bool explained = simple.contains(text) ||
                           std::ranges::any_of(lattice.paths(), [&](const Lattice::Path& path) {
                             return LeadsToListedWords(build.lexicon(), lattice, path, word.folded);
                           });
    const double count = std::pow(10, static_cast<double>(word.frequency) / kZipfSteps);
    coverage.words.Add(explained);
    tokens += count;
    coverage.by_frequency += explained ? count : 0;
    if (!explained) coverage.unexplained.push_back(word);
  }
  coverage.by_frequency /= std::max(tokens, 1.0);
  coverage.endings = CommonEndings(coverage.unexplained, top);
  coverage.unexplained.resize(std::min(top, coverage.unexplained.size()));
  return coverage;
}

}  // namespace wordkin
