#include "fst/letter_code.h"

#include <algorithm>
#include <bit>
#include <set>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "text/sections.h"

namespace wordkin {
namespace {

constexpr int kDigitBits = std::bit_width(LetterCode::kBase - 1);

// How many digits tell the letters of a group apart.
int FurtherDigits(size_t group_size) {
  return (std::bit_width(group_size - 1) + kDigitBits - 1) / kDigitBits;
}

}  // namespace

void LetterCode::Compile(std::span<const Letters> words, std::string& bytes) {
  absl::flat_hash_map<char32_t, size_t> counts;
  for (const Letters& word : words) {
    for (const char32_t letter : word) ++counts[letter];
  }
  Letters alphabet;
  for (const auto& [letter, count] : counts) alphabet += letter;
  std::ranges::sort(alphabet);
  Letters commonest = alphabet;
  std::ranges::stable_sort(commonest, std::greater(), [&](char32_t each) { return counts[each]; });
  std::set<std::uint32_t> bounds = {0, static_cast<std::uint32_t>(alphabet.size())};
  for (const char32_t letter : commonest) {
    const std::uint32_t at = std::ranges::lower_bound(alphabet, letter) - alphabet.begin();
    if (bounds.size() + 2 - bounds.count(at) - bounds.count(at + 1) > kBase + 1) break;
    bounds.insert({at, at + 1});
  }
  AppendSection(alphabet, bytes);
  AppendSection(std::vector(bounds.begin(), bounds.end()), bytes);
}

absl::StatusOr<LetterCode> LetterCode::Take(std::string_view& bytes) {
  LetterCode code;
  ABSL_ASSIGN_OR_RETURN(code.alphabet_, TakeArray<char32_t>(bytes));
  ABSL_ASSIGN_OR_RETURN(code.bounds_, TakeArray<std::uint32_t>(bytes));
  const auto rises = [](auto items) {
    return std::ranges::adjacent_find(items, std::greater_equal()) == items.end();
  };
  if (code.bounds_.empty() || code.bounds_.size() > kBase + 1 || code.bounds_[0] != 0 ||
      code.bounds_.back() != code.alphabet_.size() || !rises(code.bounds_) ||
      !rises(code.alphabet_)) {
    return absl::DataLossError("the lexicon's alphabet is malformed");
  }
  for (size_t digit = 0; digit + 1 < code.bounds_.size(); ++digit) {
    const std::span<const char32_t> group = code.Group(digit);
    if (group.size() == 1 && group[0] < code.singles_.size()) code.singles_[group[0]] = digit;
  }
  return code;
}

void LetterCode::Encode(char32_t letter, std::string& digits) const {
  if (Single(letter) < kBase) return digits.push_back(static_cast<char>(Single(letter)));
  const auto found = std::ranges::lower_bound(alphabet_, letter);
  if (found == alphabet_.end() || *found != letter) return;
  const size_t at = found - alphabet_.begin();
  const size_t digit = std::ranges::upper_bound(bounds_, at) - bounds_.begin() - 1;
  digits.push_back(static_cast<char>(digit));
  for (int left = FurtherDigits(Group(digit).size()); left-- > 0;) {
    digits.push_back(static_cast<char>(((at - bounds_[digit]) >> (left * kDigitBits)) % kBase));
  }
}

void LetterCode::Decode(std::string_view digits, Letters& letters) const {
  for (auto next = digits.begin(); next != digits.end() && *next + 1 < std::ssize(bounds_);) {
    const std::span<const char32_t> group = Group(*next++);
    size_t at = 0;
    for (int left = FurtherDigits(group.size()); left > 0 && next != digits.end(); --left) {
      at = at * kBase + *next++;
    }
    if (at >= group.size()) return;
    letters += group[at];
  }
}

}  // namespace wordkin
