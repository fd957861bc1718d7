#include "tools/workbench/check.h"

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "fst/rule_compiler.h"

namespace wordkin {
namespace {

constexpr int kProbes = 80;
constexpr int kLongestProbe = 60;
constexpr size_t kMaxFormsOfABase = 12;
// A rule overgenerates if it gives this share of all words one listed parent; or if it gives gold
// words at least kFewestWrong analyses that are wrong, and at most a tenth as many that are right.
constexpr double kMaxShare = 0.3;
constexpr size_t kFewestForAShare = 100;
constexpr int kFewestWrong = 10;

struct Use {
  size_t words = 0;
  int right = 0;
  int wrong = 0;
  std::string mistake;  // The first.
};

// Pairs that the machine makes, by random walks that favour no branch for having many letters.
std::vector<Formation> Probe(const Machine& machine) {
  std::map<std::uint32_t, std::map<std::uint32_t, std::vector<Transducer::Arc>>> arcs;
  for (const auto& [source, arc] : machine.Edges()) {
    if (arc.input != kOther) arcs[source][arc.target].push_back(arc);
  }
  std::mt19937 random;
  std::vector<Formation> probes;
  for (int round = 0; round < kProbes; ++round) {
    Formation probe{{Letters()}};
    std::uint32_t state = 0;
    for (int step = 0; step < kLongestProbe && arcs.contains(state); ++step) {
      const auto& choices = std::next(arcs[state].begin(), random() % arcs[state].size())->second;
      const Transducer::Arc& arc = choices[random() % choices.size()];
      if (arc.input == kJoin) probe.parents.emplace_back();
      if (!IsSilent(arc.input)) probe.parents.back() += static_cast<char32_t>(arc.input);
      if (!IsSilent(arc.output)) probe.word += static_cast<char32_t>(arc.output);
      state = arc.target;
      if (arc.input >= kFirstTag && !probe.word.empty()) probes.push_back(probe);
    }
  }
  return probes;
}

class Checker {
 public:
  Checker(const Build& build, RuleCompiler& pieces)
      : build_(build), rules_(build.syntax->rules), pieces_(pieces), uses_(rules_.size()) {}

  absl::Status Try(std::span<const ListedWord> words, std::span<const Gold> golds) {
    words_ = words.size();
    for (const ListedWord& word : words) {
      ABSL_ASSIGN_OR_RETURN(const auto offers, Offers(word.folded));
      for (const auto& [rule, paths] : offers) ++uses_[rule].words;
    }
    for (const Gold& gold : golds) {
      for (const GoldItem& item : gold.items) {
        if (!item.slot.empty()) continue;
        ABSL_RETURN_IF_ERROR(Try(item));
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<std::string>> Findings() {
    for (const auto& [name, members] : build_.syntax->classes) {
      if (!members.used) Add(members.place, "the class '", name, "' is never used");
    }
    for (int index = 0; const Spelling& spelling : build_.syntax->spellings) {
      const auto spells = [&](const Rule& rule) {
        return std::ranges::count(rule.steps, index, &Rule::Step::spelling) > 0;
      };
      if (std::ranges::none_of(rules_, spells))
        Add(spelling.place, "no rule names the spelling '", spelling.name, "' in a `spell` line");
      ++index;
    }
    for (int index = 0; index < std::ssize(rules_); ++index) {
      if (rules_[index].origin != Origin::kWritten) continue;
      ABSL_RETURN_IF_ERROR(CheckRule(index));
    }
    return std::move(findings_);
  }

 private:
  void Add(const Place& place, const auto&... message) {
    findings_.emplace_back(place.Error(absl::StrCat(message...)).message());
  }

  // The paths to listed words, by rule.
  absl::StatusOr<std::map<int, std::vector<const Lattice::Path*>>> Offers(LettersView word) {
    ABSL_RETURN_IF_ERROR(lattice_.Retrieve(build_.grammar(), build_.lexicon(), word,
                                           Lattice::UsualPruning(build_.grammar())));
    std::map<int, std::vector<const Lattice::Path*>> offers;
    for (const Lattice::Path& path : lattice_.paths()) {
      if (LeadsToListedWords(build_.lexicon(), lattice_, path, word))
        offers[path.rule].push_back(&path);
    }
    return offers;
  }

  absl::Status Try(const GoldItem& item) {
    ABSL_ASSIGN_OR_RETURN(const auto offers, Offers(Fold(*DecodeUtf8(item.input))));
    for (const auto& [rule, paths] : offers) {
      const auto offered = [&](const std::string& answer) {
        return std::ranges::any_of(paths, [&](const Lattice::Path* path) {
          return lattice_.Writes(*path, item.FoldedWords(answer));
        });
      };
      Use& use = uses_[rule];
      if (std::ranges::any_of(item.answers, offered)) {
        ++use.right;
      } else if (++use.wrong == 1) {
        use.mistake = absl::StrCat(item.input, " from");
        for (const auto& parent : paths[0]->outputs())
          absl::StrAppend(&use.mistake, " ", ToUtf8(lattice_.Spelling(parent)));
      }
    }
    return absl::OkStatus();
  }

  absl::Status CheckRule(int index) {
    const Rule& rule = rules_[index];
    const Use& use = uses_[index];
    const std::string it = absl::StrCat("the rule '", rule.name, "' ");
    ABSL_ASSIGN_OR_RETURN(const Machine machine, pieces_.CompileRule(index));
    if (machine.Edges().empty()) {
      Add(rule.place, it, "never fires: it makes no word at all");
      return absl::OkStatus();
    }
    if (words_ > 0 && use.words == 0 && use.right == 0) {
      Add(rule.place, it, "never fires: it finds listed parents for none of ", words_, " words");
    }
    CheckSpellings(rule);
    const std::vector<Formation> probes = Probe(machine);
    ABSL_ASSIGN_OR_RETURN(const Rule* shadow, FindShadow(rule, probes));
    if (shadow != nullptr) {
      Add(rule.place, it,
          absl::StrCat("is shadowed: '", shadow->name, "' (", shadow->place.Line(),
                       ") weighs no more, and makes "),
          "all ", probes.size(), " of its pairs that were tried");
    }
    CheckYield(rule, use, machine, probes);
    return absl::OkStatus();
  }

  void CheckSpellings(const Rule& rule) {
    Machine words;
    for (const Shape& shape : rule.shapes) words.Or(pieces_.CompileShape(shape));
    for (const Rule::Step& step : rule.steps) {
      const Machine before = step.optional ? words.KeepOutput() : Machine();
      Budget budget = pieces_.budget();
      if (!words.KeepOutput().Optimize(kMaxStates, budget) ||
          !words.Compose(pieces_.spelling(step.spelling), kMaxStates, budget))
        return;
      const auto changes = [](const Transducer::Edge& edge) {
        return edge.arc.input != edge.arc.output;
      };
      if (std::ranges::none_of(words.Edges(), changes)) {
        Add(rule.place, "the spelling '", build_.syntax->spellings[step.spelling].name,
            "' never changes a word of the rule '", rule.name, "'");
      }
      words.Or(before);
    }
  }

  // Another rule that serves wherever this one does. Of two equal ones, the earlier shadows.
  absl::StatusOr<const Rule*> FindShadow(const Rule& rule, std::span<const Formation> probes) {
    std::map<int, size_t> counts;
    for (const Formation& probe : probes) {
      ABSL_ASSIGN_OR_RETURN(const std::vector<int> makers,
                            FindRules(build_.grammar(), probe, lattice_));
      for (const int maker : std::set(makers.begin(), makers.end())) ++counts[maker];
    }
    const auto within = [](PosSet mine, PosSet theirs) { return (mine & ~theirs) == 0; };
    for (const auto& [index, count] : counts) {
      const Rule& other = rules_[index];
      if (count == probes.size() && rule.exceptions.empty() &&
          std::pair(other.weight, &other) < std::pair(rule.weight, &rule) &&
          (rule.slot < 0 || rule.slot == other.slot) && within(rule.to, other.to) &&
          std::ranges::equal(rule.from, other.from, within)) {
        return &other;
      }
    }
    return nullptr;
  }

  void CheckYield(const Rule& rule, const Use& use, const Machine& machine,
                  std::span<const Formation> probes) {
    const std::string it = absl::StrCat("the rule '", rule.name, "' overgenerates: ");
    const double share =
        static_cast<double>(use.words) / static_cast<double>(std::max(words_, kFewestForAShare));
    if (rule.from.size() == 1 && share > kMaxShare) {
      Add(rule.place, it,
          absl::StrFormat("it finds a listed parent for %.0f%% of all words", 100 * share));
    } else if (use.wrong >= kFewestWrong && use.wrong >= 10 * use.right) {
      Add(rule.place, it,
          absl::StrFormat("it is right for %d gold words and wrong for %d, such as %s", use.right,
                          use.wrong, use.mistake));
    }
    if (rule.slot < 0) return;
    for (const Formation& probe : probes.first(std::min<size_t>(10, probes.size()))) {
      Labels base(probe.parents[0].begin(), probe.parents[0].end());
      base.push_back(Tag(static_cast<int>(&rule - rules_.data()), /*exception=*/false));
      if (machine.Apply(base, kMaxFormsOfABase + 1).size() > kMaxFormsOfABase) {
        return Add(rule.place, it, "one base gets more than ", kMaxFormsOfABase, " forms");
      }
    }
  }

  const Build& build_;
  const std::vector<Rule>& rules_;
  RuleCompiler& pieces_;
  std::vector<Use> uses_;
  size_t words_ = 0;
  Lattice lattice_;
  std::vector<std::string> findings_;
};

}  // namespace

absl::StatusOr<std::vector<std::string>> CheckGrammar(const Build& build,
                                                      std::span<const ListedWord> words,
                                                      std::span<const Gold> golds) {
  ABSL_ASSIGN_OR_RETURN(RuleCompiler pieces, RuleCompiler::Create(*build.syntax));
  Checker checker(build, pieces);
  ABSL_RETURN_IF_ERROR(checker.Try(words, golds));
  return checker.Findings();
}

}  // namespace wordkin
