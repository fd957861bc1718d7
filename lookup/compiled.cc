#include "lookup/compiled.h"

#include <algorithm>
#include <array>

#include "absl/status/status_macros.h"
#include "lookup/diacritics.h"
#include "text/sections.h"

namespace wordkin {

std::string CompileNet(const Net& net, std::initializer_list<Direction> directions) {
  std::string text;
  std::vector<std::uint32_t> ends;
  // By the net's labels, for the tape that is read and the one that is written.
  std::vector<Label> read(kFirstSymbol + net.symbols.size());
  std::vector<Label> written(read.size());
  read[kUnknown] = read[kIdentity] = written[kIdentity] = kIdentity;
  written[kUnknown] = kUnknown;
  for (Label index = 0; index < std::ssize(net.symbols); ++index) {
    const bool flag = IsFlag(net.symbols[index]);
    read[kFirstSymbol + index] = (flag ? kFirstFlag : kFirstSymbol) + index;
    written[kFirstSymbol + index] = flag ? kEpsilon : kFirstSymbol + index;
    ends.push_back(text.append(net.symbols[index]).size());
  }
  std::string bytes;
  AppendSection(std::array{net.dialect}, bytes);
  AppendSection(text, bytes);
  AppendSection(ends, bytes);
  for (const Direction direction : {Direction::kForward, Direction::kInverse}) {
    std::vector<Transducer::Edge> edges;
    if (std::ranges::count(directions, direction) > 0) edges = net.edges;
    for (auto& [source, arc] : edges) {
      if (arc.input == kFinal) continue;
      if (direction == Direction::kInverse) std::swap(arc.input, arc.output);
      arc.input = read[arc.input];
      arc.output = written[arc.output];
      if (arc.output == kIdentity && arc.input != kIdentity) arc.output = kUnknown;
    }
    AppendSection(Transducer::Pack(edges), bytes);
  }
  return bytes;
}

absl::StatusOr<CompiledNet> CompiledNet::Parse(std::string_view body, Direction direction) {
  ABSL_ASSIGN_OR_RETURN(const auto dialect, TakeArray<Dialect>(body));
  ABSL_ASSIGN_OR_RETURN(const std::string_view text, TakeSection(body));
  ABSL_ASSIGN_OR_RETURN(const auto ends, TakeArray<std::uint32_t>(body));
  ABSL_ASSIGN_OR_RETURN(const std::string_view forward, TakeSection(body));
  ABSL_ASSIGN_OR_RETURN(const std::string_view inverse, TakeSection(body));
  absl::Status malformed = absl::DataLossError("its symbols are malformed");
  if (dialect.size() != 1 || ends.size() > 2 * kMaxSymbols) return malformed;
  CompiledNet net{dialect[0]};
  for (size_t begin = 0; const size_t end : ends) {
    if (end <= begin || end > text.size()) return malformed;
    net.symbols.push_back(text.substr(begin, end - begin));
    begin = end;
  }
  ABSL_ASSIGN_OR_RETURN(net.transducer,
                        Transducer::Parse(direction == Direction::kForward ? forward : inverse));
  const auto count = static_cast<Label>(ends.size());
  for (const Transducer::Arc& arc : net.transducer.arcs()) {
    const Label first = arc.input >= kFinal ? kFirstFlag : kFirstSymbol;
    if (arc.input >= first + count ||
        (arc.output >= kFirstSymbol + count && arc.output != kFinal) ||
        (arc.output == kIdentity && arc.input != kIdentity)) {
      return malformed;
    }
  }
  return net;
}

}  // namespace wordkin
