#include "lookup/from_grammar.h"

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"

namespace wordkin {

Net NetOfGrammar(const Grammar& grammar, int slot) {
  Net net;
  const auto letter = [&](Label label) -> Label {
    if (label == kOther) return kIdentity;
    if (IsSilent(label) || label >= kFirstSlot) return kEpsilon;
    return net.LabelOf(ToUtf8(Letters(1, static_cast<char32_t>(label))));
  };
  const Transducer& transducer = slot < 0 ? grammar.analyzer() : grammar.generator();
  // Only the states that the start leads to, in the order in which it does.
  std::vector<std::uint32_t> states = {0};
  absl::flat_hash_map<std::uint32_t, std::uint32_t> numbers = {{0, 0}};
  for (size_t next = 0; next < states.size(); ++next) {
    const std::uint32_t source = numbers[states[next]];
    if (next > 0 && transducer.AllArcs(states[next]).empty()) net.SetFinal(source, 0);
    for (const auto& [input, output, target, weight] : transducer.AllArcs(states[next])) {
      if (input >= kFirstSlot && input < kFirstTag && input != kFirstSlot + slot) continue;
      Label written = output == kJoin ? net.LabelOf("#") : letter(output);
      if (output >= kFirstTag && RuleOf(output) < std::ssize(grammar.rules())) {
        written = net.LabelOf(absl::StrCat("[", grammar.RuleName(RuleOf(output)), "]"));
      }
      const auto [number, added] = numbers.try_emplace(target, states.size() + Net::kEnd);
      if (added) states.push_back(target);
      net.edges.push_back({source, {letter(input), written, number->second, weight}});
    }
  }
  return net;
}

}  // namespace wordkin
