// Reads the statements that hold another toolkit's transducer: `transducer`, `arc` and `paths`.
#pragma once

#include "fst/lexer.h"

namespace wordkin {

inline constexpr std::uint32_t kMaxGraphStates = 2'000'000;

// Each function reads what follows its keyword.
class GraphParser {
 public:
  GraphParser(Tokens& tokens, Syntax& syntax) : tokens_(tokens), syntax_(syntax) {}

  absl::Status ParseName();
  // Adds it to the last transducer, and its letters to the grammar's.
  absl::Status ParseArc();
  absl::StatusOr<Rule::Import> ParsePaths();

 private:
  absl::StatusOr<std::uint32_t> ParseState(std::uint32_t states);
  absl::StatusOr<Label> ParseLabel();

  Tokens& tokens_;
  Syntax& syntax_;
};

}  // namespace wordkin
