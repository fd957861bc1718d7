#include "lookup/diacritics.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "text/hash.h"

namespace wordkin {

bool IsFlag(std::string_view symbol) {
  if (symbol.size() < 5 || symbol[0] != '@' || symbol[2] != '.' || symbol.back() != '@')
    return false;
  const bool has_value = symbol.rfind('.') > 2;
  return absl::StrContains(has_value ? "PNRDCUE" : "RDC", symbol[1]);
}

Diacritics::Diacritics(std::span<const std::string_view> symbols, Dialect dialect)
    : dialect_(dialect), flags_(symbols.size()) {
  absl::flat_hash_map<std::string_view, int> numbers = {{"", 0}};  // Of features and values alike.
  const auto number = [&](std::string_view name) {
    return numbers.try_emplace(name, static_cast<int>(numbers.size())).first->second;
  };
  for (size_t i = 0; i < symbols.size(); ++i) {
    if (!IsFlag(symbols[i])) continue;
    const std::pair<std::string_view, std::string_view> names =
        absl::StrSplit(symbols[i].substr(3, symbols[i].size() - 4), absl::MaxSplits('.', 1));
    flags_[i] = {symbols[i][1], number(names.first), number(names.second)};
  }
  values_.resize(numbers.size());
}

bool Diacritics::Apply(size_t symbol) {
  const auto [operation, feature, value] = flags_[symbol];
  const int now = values_[feature];
  const bool compatible = now == value || (now < 0 && now != -value);
  switch (operation) {
    case 'P':
      return Set(feature, value);
    case 'N':
      return Set(feature, -value);
    case 'C':
      return Set(feature, 0);
    case 'U':
      return (now == 0 || compatible) && Set(feature, value);
    case 'R':
      return value == 0 ? now != 0 : now == value;
    case 'D':
      if (value == 0) return now == 0;
      return dialect_ == Dialect::kFoma ? !compatible : now != value;
    default:
      return now == values_[value];
  }
}

bool Diacritics::Set(int feature, int value) {
  undo_.emplace_back(feature, values_[feature]);
  Store(feature, value);
  return true;
}

void Diacritics::Store(int feature, int value) {
  hash_ ^= Hash(feature, values_[feature]) ^ Hash(feature, value);
  values_[feature] = value;
}

}  // namespace wordkin
