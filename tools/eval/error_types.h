// Sorts a wrong answer into the types of Svoboda and Ševčíková 2024, as far as spelling, gold and
// lexicon can tell. docs/lab.md gives each test.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "tools/eval/test_set.h"

namespace wordkin {

enum class ErrorType : std::uint8_t {
  kFalseMorphemehood,
  kOverretrieval,
  kInflectionalConfusion,
  kMissplitting,
  kMorphophonemicAmbiguity,
  kHallucination,
  kLeftWhole,
  kLetterCase,
  kUnanswered,
  kUndecided,
};

inline constexpr std::array<std::string_view, 10> kErrorNames = {"false morphemehood",
                                                                 "overretrieval",
                                                                 "inflectional confusion",
                                                                 "missplitting",
                                                                 "morphophonemic ambiguity",
                                                                 "hallucination",
                                                                 "left whole",
                                                                 "letter case",
                                                                 "unanswered",
                                                                 "cannot tell"};

ErrorType TypeOfError(const TestSet& test_set, size_t item, const Judgement& wrong);

}  // namespace wordkin
