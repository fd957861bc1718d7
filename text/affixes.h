// How a word differs from another at its two ends, whatever happens in between.
#pragma once

#include <compare>
#include <optional>
#include <string>

#include "text/letters.h"

namespace wordkin {

struct AffixChange {
  // Around what the two have in common. With nothing in common, all of the end changes.
  static AffixChange Between(LettersView from, LettersView to);

  auto operator<=>(const AffixChange&) const = default;

  // Nothing if `from` lacks the letters to remove, or has no others.
  std::optional<Letters> Apply(LettersView from) const;
  // What is added, as linguists write it: "un-", "-ness", "ge- -e", or "none".
  std::string Added() const;

  Letters old_start;
  Letters new_start;
  Letters old_end;
  Letters new_end;
};

}  // namespace wordkin
