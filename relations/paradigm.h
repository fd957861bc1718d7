// All that a base derives, slot by slot. Derive always has an answer; here a form must also lead
// back to its base, which keeps out look-alikes (vape, vapor) and leaves gaps.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fst/grammar.h"
#include "hybrid/engine.h"

namespace wordkin {

enum class Standing : std::uint8_t { kAttested, kPossible, kGap };
inline constexpr std::array<std::string_view, 3> kStandingNames = {"attested", "possible", "gap"};

// Under this confidence a cell is a gap, unless Options::min_confidence sets another.
inline constexpr float kGapConfidence = 0.2F;

struct ParadigmCell {
  std::string_view slot;
  Standing standing = Standing::kGap;
  // Empty for a gap. The confidence is that of deriving the word times that of retrieving the base.
  Answer answer;
};

// The parts of speech that all the slot's written rules take or, failing that, any of its rules.
PosSet BasesOf(const Grammar& grammar, int slot);

// For each base, one cell for each of the grammar's slots. A base is a dictionary form, as from
// Engine::Lemmatize.
std::vector<std::vector<ParadigmCell>> MakeParadigms(const Engine& engine,
                                                     std::span<const std::string> bases,
                                                     const Options& options);

}  // namespace wordkin
