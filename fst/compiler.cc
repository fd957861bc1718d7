// Unites a grammar's rules into one transducer for each direction, and stores them.
#include <algorithm>
#include <bit>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "fst/grammar.h"
#include "fst/rule_compiler.h"
#include "text/hash.h"
#include "text/sections.h"

namespace wordkin {
namespace {

// It does not depend on the rule's place in the grammar.
std::uint32_t Fingerprint(const Rule& rule, const Machine& machine) {
  const auto plain = [](Label label) { return label < kFirstTag ? label : -1 - label % 2; };
  std::uint64_t hash = Hash(std::string_view(rule.name));
  for (const auto& [source, arc] : machine.Edges()) {
    hash = Hash(hash, source, plain(arc.input), plain(arc.output), arc.target,
                std::bit_cast<std::uint32_t>(arc.weight));
  }
  return hash >> 32;
}

class Compiler {
 public:
  Compiler(const Syntax& syntax, RuleCompiler& pieces) : syntax_(syntax), pieces_(pieces) {}

  absl::StatusOr<std::string> Run() {
    std::vector<int> all;
    std::vector<std::vector<int>> by_slot(syntax_.slots.size());
    for (const Rule& rule : syntax_.rules) {
      all.push_back(static_cast<int>(all.size()));
      if (rule.slot >= 0) by_slot[rule.slot].push_back(all.back());
      ABSL_ASSIGN_OR_RETURN(rules_.emplace_back(), pieces_.CompileRule(all.back()));
    }
    ABSL_ASSIGN_OR_RETURN(Machine analyzer, Unite(all));
    Machine generator;
    Label slot = kFirstSlot;
    for (const std::vector<int>& members : by_slot) {
      ABSL_ASSIGN_OR_RETURN(const Machine united, Unite(members));
      generator.Or(Machine::Path(Labels{slot++}, {}).Then(united));
    }
    std::string bytes;
    AppendSection(Transducer::Pack(analyzer.Invert().Edges()), bytes);
    AppendSection(Transducer::Pack(generator.Edges()), bytes);
    AppendTables(bytes);
    return bytes;
  }

 private:
  absl::StatusOr<Machine> Unite(std::vector<int> members) const {
    const auto apart = std::ranges::stable_partition(
        members, [&](int rule) { return !StandsApart(syntax_.rules[rule]); });
    ABSL_ASSIGN_OR_RETURN(Machine united, Merge({members.begin(), apart.begin()}));
    for (const int rule : apart) united.Or(rules_[rule]);
    return united;
  }

  // Half by half, so that rules share their stem loops early and no subset grows large.
  absl::StatusOr<Machine> Merge(std::span<const int> members) const {
    if (members.size() <= 1) return members.empty() ? Machine() : rules_[members[0]];
    ABSL_ASSIGN_OR_RETURN(Machine united, Merge(members.first(members.size() / 2)));
    ABSL_ASSIGN_OR_RETURN(const Machine rest, Merge(members.subspan(members.size() / 2)));
    if (united.Or(rest).Optimize(kMaxStates, pieces_.budget())) return united;
    const auto states = [&](int rule) { return rules_[rule].states(); };
    const Rule& largest = syntax_.rules[std::ranges::max(members, {}, states)];
    return largest.place.Error(absl::StrCat(
        "the rule '", largest.name, "' is the largest of those from '",
        syntax_.rules[members.front()].name, "' to '", syntax_.rules[members.back()].name,
        "', which together ",
        pieces_.budget().left < 0 ? "are too slow to compile" : "need too many states"));
  }

  void AppendTables(std::string& bytes) const {
    std::vector<Grammar::RuleInfo> infos;
    std::string names;
    std::vector<std::uint32_t> fingerprints;
    for (const Rule& rule : syntax_.rules) {
      fingerprints.push_back(Fingerprint(rule, rules_[infos.size()]));
      Grammar::RuleInfo& info = infos.emplace_back();
      info.name_begin = names.size();
      info.name_size = rule.name.size();
      names += rule.name;
      std::ranges::copy(rule.from, info.from.begin());
      info.slot = static_cast<std::int16_t>(rule.slot);
      info.to = rule.to;
      info.origin = rule.origin;
    }
    AppendSection(syntax_.alphabet, bytes);
    AppendSection(infos, bytes);
    AppendSection(names, bytes);
    AppendSection(absl::StrJoin(syntax_.slots, " "), bytes);
    AppendSection(std::span(&syntax_.capitalized, 1), bytes);
    for (const Letters& clitic : syntax_.clitics) AppendSection(clitic, bytes);
    AppendSection(Letters(), bytes);
    AppendSection(fingerprints, bytes);
  }

  const Syntax& syntax_;
  RuleCompiler& pieces_;
  std::vector<Machine> rules_;
};

}  // namespace

absl::StatusOr<std::string> CompileGrammar(const Syntax& syntax) {
  ABSL_ASSIGN_OR_RETURN(RuleCompiler pieces, RuleCompiler::Create(syntax));
  return Compiler(syntax, pieces).Run();
}

}  // namespace wordkin
