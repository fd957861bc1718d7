// A net made ready for lookup. docs/lookup.md describes its file.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lookup/net.h"

#include "text/sealed.h"

namespace wordkin {

inline constexpr Seal kTransducerSeal{"WORDFST\n", "transducer", 1};

enum class Direction : std::uint8_t { kForward, kInverse };

// On the tape that is read, a flag is this plus the index of its symbol. On the other it is
// epsilon.
inline constexpr Label kFirstFlag = kFinal + 1;

// Returns the body of a file. It can be looked up in the directions that are named.
std::string CompileNet(const Net& net, std::initializer_list<Direction> directions);

// One direction of it.
struct CompiledNet {
  // Points into the body.
  static absl::StatusOr<CompiledNet> Parse(std::string_view body, Direction direction);

  Dialect dialect = Dialect::kHfst;
  std::vector<std::string_view> symbols;
  Transducer transducer;
  std::shared_ptr<const void> owner;  // Of the body.
};

}  // namespace wordkin
