#include "lookup/from_grammar.h"

#include "absl/strings/str_cat.h"

namespace wordkin {

Net NetOfGrammar(const Grammar& grammar) {
  Net net;
  const auto letter = [&](Label label) -> Label {
    if (label == kOther) return kIdentity;
    if (IsSilent(label) || label >= kFirstSlot) return kEpsilon;
    return net.LabelOf(ToUtf8(Letters(1, static_cast<char32_t>(label))));
  };
  const auto renumber = [](std::uint32_t state) { return state == 0 ? 0 : state + Net::kEnd; };
  const Transducer& analyzer = grammar.analyzer();
  for (std::uint32_t state = 0; state < analyzer.states(); ++state) {
    if (state > 0 && analyzer.AllArcs(state).empty()) net.SetFinal(renumber(state), 0);
    for (const auto& [input, output, target, weight] : analyzer.AllArcs(state)) {
      Label written = output == kJoin ? net.LabelOf("#") : letter(output);
      if (output >= kFirstTag && RuleOf(output) < std::ssize(grammar.rules())) {
        written = net.LabelOf(absl::StrCat("[", grammar.RuleName(RuleOf(output)), "]"));
      }
      net.edges.push_back({renumber(state), {letter(input), written, renumber(target), weight}});
    }
  }
  return net;
}

}  // namespace wordkin
