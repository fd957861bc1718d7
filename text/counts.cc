#include "text/counts.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace wordkin {
namespace {

constexpr double kMaxCount = 1e18;

bool IsDigits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isdigit);
}

// These marks only ever group digits.
std::string WithoutGaps(std::string_view text) {
  return absl::StrReplaceAll(
      text, {{" ", ""}, {"\u00A0", ""}, {"\u202F", ""}, {"\u2009", ""}, {"'", ""}, {"’", ""}});
}

// Whether this mark, which the number has, stands where one for thousands would.
bool GroupsThousands(std::string_view number, char mark) {
  const size_t first = number.find(mark);
  if (first == 0 || first > 3 || number[0] == '0' || !IsDigits(number.substr(0, first)))
    return false;
  const size_t end = number.find(mark == '.' ? ',' : '.');
  const std::vector<std::string_view> groups =
      absl::StrSplit(number.substr(0, end).substr(first + 1), mark);
  return std::ranges::all_of(
      groups, [](std::string_view group) { return group.size() == 3 && IsDigits(group); });
}

std::optional<double> Read(std::string_view cell, bool decimal_point, bool decimal_comma) {
  const std::string plain = absl::StrReplaceAll(
      WithoutGaps(cell), {{".", decimal_point ? "." : ""}, {",", decimal_comma ? "." : ""}});
  double value = 0;
  if (!absl::SimpleAtod(plain, &value) || !(value >= 0 && value < kMaxCount)) return std::nullopt;
  return value;
}

}  // namespace

bool IsNumber(std::string_view text) {
  if (text.empty() || !absl::ascii_isdigit(text[0])) return false;
  double value = 0;
  return WithoutGaps(text).find_first_not_of("0123456789.,") == std::string::npos ||
         absl::SimpleAtod(text, &value);
}

void NumberNotation::Observe(std::string_view cell) {
  decimal_point_ |= absl::StrContains(cell, '.') && !GroupsThousands(cell, '.');
  decimal_comma_ |= absl::StrContains(cell, ',') && !GroupsThousands(cell, ',');
  unmarked_thousands_ |= cell.size() > 3 && IsDigits(cell);
  for (const bool decimal : {false, true}) {
    const std::optional<double> value = Read(cell, decimal, decimal);
    if (value) falls_[decimal] &= *value <= std::exchange(last_[decimal], *value);
    falls_[decimal] &= value || cell.empty();
  }
}

absl::StatusOr<double> NumberNotation::Parse(std::string_view cell) const {
  // A list of counts is mostly sorted, so a reading that alone keeps it so is the right one.
  const bool decimal = falls_[true] && !falls_[false];
  const std::optional<double> value =
      Read(cell, decimal || decimal_point_, decimal || decimal_comma_);
  if (!value) return absl::InvalidArgumentError(absl::StrCat("'", cell, "' is not a count"));
  if (unmarked_thousands_ && !decimal && !decimal_point_ && !decimal_comma_ &&
      cell.find_first_of(".,") != std::string_view::npos) {
    return absl::InvalidArgumentError(absl::StrCat(
        "'", cell, "' may have decimals or thousands, as other counts mark no thousands; write ",
        "all counts in one way"));
  }
  return *value;
}

}  // namespace wordkin
