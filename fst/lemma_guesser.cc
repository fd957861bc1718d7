#include "fst/lemma_guesser.h"

#include <algorithm>
#include <map>

#include "absl/status/status_macros.h"
#include "text/hash.h"
#include "text/sections.h"

namespace wordkin {
namespace {

constexpr size_t kLongestEnding = 7;
constexpr size_t kMinWords = 8;
constexpr size_t kMaxGuesses = 4;
constexpr size_t kMinPercent = 3;
constexpr size_t kShortestStem = 2;

}  // namespace

Reduction Reduction::Between(LettersView form, LettersView lemma) {
  const size_t shared = std::ranges::mismatch(form, lemma).in1 - form.begin();
  return {form.size() - shared, lemma.substr(shared)};
}

Letters Reduction::Apply(LettersView form) const {
  return Letters(form.substr(0, form.size() - strip)).append(add);
}

class LemmaGuesser::Compiler {
 public:
  struct Sample {
    Letters backward;
    Reduction reduction;
  };

  // The samples are sorted, and share their last `size` letters.
  void Visit(std::span<const Sample> samples, size_t size) {
    if (samples.size() < kMinWords) return;
    if (size > 0 && AddRows(samples, size)) return;
    if (size == kLongestEnding) return;
    for (auto begin = samples.begin(); begin != samples.end();) {
      const LettersView ending = LettersView(begin->backward).substr(0, size + 1);
      const auto end = std::find_if(begin, samples.end(), [&](const Sample& sample) {
        return LettersView(sample.backward).substr(0, size + 1) != ending;
      });
      if (ending.size() > size) Visit({begin, end}, size + 1);
      begin = end;
    }
  }

  std::vector<Row> rows;
  Letters text;

 private:
  // Returns whether all samples agree, so that longer endings have nothing to add.
  bool AddRows(std::span<const Sample> samples, size_t size) {
    std::map<std::pair<size_t, LettersView>, size_t> counts;
    for (const Sample& sample : samples) {
      const auto& [strip, add] = sample.reduction;
      if (strip <= size && add.size() <= kLongestEnding) ++counts[{strip, add}];
    }
    std::vector<std::pair<std::pair<size_t, LettersView>, size_t>> ranked(counts.begin(),
                                                                          counts.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.second; });
    ranked.resize(std::min(ranked.size(), kMaxGuesses));
    Letters ending = samples[0].backward.substr(0, size);
    std::ranges::reverse(ending);
    for (const auto& [reduction, count] : ranked) {
      const auto& [strip, add] = reduction;
      if (100 * count < kMinPercent * samples.size()) break;
      const auto [place, added] = places_.try_emplace(add, text.size());
      if (added) text += add;
      rows.push_back({Hash(LettersView(ending)), place->second,
                      static_cast<std::uint8_t>(add.size()), static_cast<std::uint8_t>(strip),
                      static_cast<std::uint16_t>(100 * count / samples.size())});
    }
    return !ranked.empty() && ranked[0].second == samples.size();
  }

  std::map<LettersView, std::uint32_t> places_;
};

void LemmaGuesser::Compile(std::vector<Inflection> inflections, std::string& bytes) {
  std::vector<Compiler::Sample> samples;
  for (auto& [form, lemma] : inflections) {
    const Reduction reduction = Reduction::Between(form, lemma);
    std::ranges::reverse(form);
    samples.push_back({std::move(form), reduction});
  }
  std::ranges::sort(samples, {}, &Compiler::Sample::backward);
  Compiler compiler;
  compiler.Visit(samples, 0);
  std::ranges::stable_sort(compiler.rows, {}, &Row::ending);
  AppendSection(compiler.rows, bytes);
  AppendSection(compiler.text, bytes);
}

absl::StatusOr<LemmaGuesser> LemmaGuesser::Take(std::string_view& bytes) {
  LemmaGuesser endings;
  ABSL_ASSIGN_OR_RETURN(endings.rows_, TakeArray<Row>(bytes));
  ABSL_ASSIGN_OR_RETURN(const auto text, TakeArray<char32_t>(bytes));
  endings.text_ = {text.data(), text.size()};
  return endings;
}

// Hashes are spread evenly, so their difference tells how far away the row is.
std::span<const LemmaGuesser::Row>::iterator LemmaGuesser::FirstRow(std::uint64_t ending) const {
  constexpr std::ptrdiff_t kNear = 16;
  const std::ptrdiff_t size = std::ssize(rows_);
  const auto place = [&](std::uint64_t hash) {
    return static_cast<std::ptrdiff_t>((hash >> 32) * size >> 32);
  };
  std::ptrdiff_t at = place(ending);
  for (int i = 0; i < 3 && size > 0; ++i)
    at = std::clamp<std::ptrdiff_t>(at + place(ending) - place(rows_[at].ending), 0, size - 1);
  std::span range = rows_;
  if (at >= kNear && at + kNear < size && rows_[at - kNear].ending < ending &&
      ending <= rows_[at + kNear].ending)
    range = rows_.subspan(at - kNear, 2 * kNear);
  return std::ranges::lower_bound(range, ending, {}, &Row::ending);
}

absl::InlinedVector<LemmaGuesser::Guess, 4> LemmaGuesser::Guesses(LettersView folded) const {
  absl::InlinedVector<Guess, 4> guesses;
  const size_t longest = folded.size() - std::min(folded.size(), kShortestStem);
  for (size_t size = std::min(longest, kLongestEnding); size > 0 && guesses.empty(); --size) {
    const std::uint64_t ending = Hash(folded.substr(folded.size() - size));
    for (auto row = FirstRow(ending); row != rows_.end() && row->ending == ending; ++row) {
      if (row->strip > size || row->add_begin > text_.size()) continue;
      guesses.push_back({{row->strip, text_.substr(row->add_begin, row->add_size)}, row->percent});
    }
  }
  return guesses;
}

}  // namespace wordkin
