#include "lookup/export.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace wordkin {

std::string WriteAtt(const Net& net, Dialect dialect) {
  const auto name = [&](Label label) -> std::string {
    if (label == kEpsilon) return "@0@";
    if (label < kFirstSymbol)
      return label == kIdentity ? "@_IDENTITY_SYMBOL_@" : "@_UNKNOWN_SYMBOL_@";
    const std::string& symbol = net.symbols[label - kFirstSymbol];
    return dialect == Dialect::kFoma ? symbol : absl::StrReplaceAll(symbol, {{" ", "@_SPACE_@"}});
  };
  std::string arcs;
  std::string finals;
  for (const auto& [source, arc] : net.edges) {
    std::string& text = arc.input == kFinal ? finals : arcs;
    absl::StrAppend(&text, Net::WithoutEnd(source));
    if (arc.input != kFinal) {
      absl::StrAppend(&text, "\t", Net::WithoutEnd(arc.target), "\t", name(arc.input), "\t",
                      name(arc.output));
    }
    if (dialect == Dialect::kHfst) absl::StrAppend(&text, "\t", arc.weight);
    text += '\n';
  }
  return arcs + finals;
}

}  // namespace wordkin
