// Answers as PaReNT (Svoboda and Ševčíková 2024) prints them.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "hybrid/answer.h"

namespace wordkin {

inline constexpr std::string_view kParentColumns =
    "PaReNT_retrieval_best\tPaReNT_retrieval_greedy\tPaReNT_retrieval_candidates\t"
    "PaReNT_classification\tPaReNT_Compound_probability\t"
    "PaReNT_Derivative_probability\tPaReNT_Unmotivated_probability";

// Those cells, with tabs between them. They are empty if there is no answer.
std::string ParentCells(std::span<const Answer> answers, int candidates);

// The first few answers as a list of Python.
std::string CandidateList(std::span<const Answer> answers, int candidates);

// Each class's share of the answers' confidence, by WordClass.
std::array<double, kClassNames.size()> ClassShares(std::span<const Answer> answers);

}  // namespace wordkin
