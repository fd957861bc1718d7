#include "fst/machine.h"

#include <fst/encode.h>
#include <fst/invert.h>
#include <fst/project.h>
#include <fst/union.h>
#include <thrax/algo/cdrewrite.h>

#include <map>
#include <set>

namespace wordkin {

struct Machine::Fst : fst::StdVectorFst {
  using fst::StdVectorFst::operator=;
};

namespace {

using fst::StdArc;
using fst::StdVectorFst;

void EraseTape(StdVectorFst& machine, StdArc::Label StdArc::* tape) {
  for (int state = 0; state < machine.NumStates(); ++state) {
    for (fst::MutableArcIterator<StdVectorFst> arcs(&machine, state); !arcs.Done(); arcs.Next()) {
      StdArc arc = arcs.Value();
      arc.*tape = kEpsilon;
      arcs.SetValue(arc);
    }
  }
}

void AddPath(StdVectorFst& machine, std::span<const Label> input, std::span<const Label> output,
             float weight) {
  int state = machine.Start();
  for (size_t i = 0; i < std::max(input.size(), output.size()); ++i) {
    const int next = machine.AddState();
    machine.AddArc(std::exchange(state, next),
                   StdArc(i < input.size() ? input[i] : kEpsilon,
                          i < output.size() ? output[i] : kEpsilon, i == 0 ? weight : 0, next));
  }
  machine.SetFinal(state);
}

// Computes all of a lazy machine. `work` is that of a state, beside its arcs.
bool Expand(const fst::StdFst& lazy, int max_states, Budget& budget, const auto& work) {
  constexpr int kWorkForAState = 10;
  for (fst::StateIterator<fst::StdFst> states(lazy); !states.Done(); states.Next()) {
    const int state = states.Value();
    if (state > max_states || !budget.Spend(work(state))) return false;
    if (!budget.Spend(kWorkForAState + lazy.NumArcs(state))) return false;
  }
  return true;
}

// Removing epsilons gives each state the arcs of all that it reaches by them, which may be all.
bool AffordsEpsilonRemoval(const StdVectorFst& machine, Budget& budget) {
  std::vector<int> visitors(machine.NumStates(), -1);
  std::vector<int> open;
  for (int state = 0; state < machine.NumStates(); ++state) {
    for (open = {state}; !open.empty();) {
      const int next = open.back();
      open.pop_back();
      if (std::exchange(visitors[next], state) == state) continue;
      if (!budget.Spend(1 + machine.NumArcs(next))) return false;
      for (fst::ArcIterator<StdVectorFst> arcs(machine, next); !arcs.Done(); arcs.Next()) {
        const StdArc& arc = arcs.Value();
        if (arc.ilabel == kEpsilon && arc.olabel == kEpsilon) open.push_back(arc.nextstate);
      }
    }
  }
  return true;
}

}  // namespace

Machine::Machine() : fst_(std::make_unique<Fst>()) {}
Machine::Machine(const Machine& other) : fst_(std::make_unique<Fst>(*other.fst_)) {}
Machine::~Machine() = default;

Machine& Machine::operator=(const Machine& other) {
  if (this != &other) *fst_ = *other.fst_;
  return *this;
}

Machine Machine::Path(std::span<const Label> input, std::span<const Label> output, float weight) {
  Machine machine;
  machine.fst_->SetStart(machine.fst_->AddState());
  AddPath(*machine.fst_, input, output, weight);
  return machine;
}

Machine Machine::AnyOf(std::span<const Label> labels) {
  Machine machine;
  StdVectorFst& choice = *machine.fst_;
  choice.SetStart(choice.AddState());
  choice.SetFinal(choice.AddState());
  for (const Label label : labels) choice.AddArc(0, StdArc(label, label, 1));
  return machine;
}

Machine Machine::FromEdges(std::span<const Transducer::Edge> edges, std::uint32_t end) {
  Machine machine;
  StdVectorFst& graph = *machine.fst_;
  std::uint32_t last = end;
  for (const auto& [source, arc] : edges) last = std::max({last, source, arc.target});
  graph.AddStates(last + 1);
  graph.SetStart(0);
  graph.SetFinal(end);
  for (const auto& [source, arc] : edges) {
    graph.AddArc(source, StdArc(arc.input, arc.output, arc.weight, arc.target));
  }
  return machine;
}

Machine Machine::AnyPath(std::span<const std::pair<Labels, Labels>> paths) {
  Machine machine;
  StdVectorFst& tree = *machine.fst_;
  tree.SetStart(tree.AddState());
  for (const auto& [input, output] : paths) AddPath(tree, input, output, /*weight=*/0);
  return machine;
}

// A state of the complement reads every label. States that lack the same ones share the arcs for
// them, behind an epsilon, so the result is hardly larger than `texts`.
Machine Machine::AllBut(const Machine& texts, std::span<const Label> labels) {
  Machine wanted;
  StdVectorFst& graph = *wanted.fst_ = *texts.fst_;
  const int rest = graph.AddState();
  graph.SetFinal(rest);
  for (const Label label : labels) graph.AddArc(rest, StdArc(label, label, rest));
  std::map<std::set<Label>, int> exits;
  for (int state = 0; state < rest; ++state) {
    std::set<Label> read;
    for (fst::ArcIterator<StdVectorFst> arcs(graph, state); !arcs.Done(); arcs.Next()) {
      read.insert(arcs.Value().ilabel);
    }
    const auto [exit, added] = exits.try_emplace(read, graph.NumStates());
    if (added) graph.AddState();
    for (const Label label : added ? labels : labels.first(0)) {
      if (!read.contains(label)) graph.AddArc(exit->second, StdArc(label, label, rest));
    }
    graph.AddArc(state, StdArc(kEpsilon, kEpsilon, exit->second));
    const bool listed = graph.Final(state) != StdArc::Weight::Zero();
    graph.SetFinal(state, listed ? StdArc::Weight::Zero() : StdArc::Weight::One());
  }
  return wanted;
}

Machine Machine::Rewrite(const Machine& change, const Machine& left, const Machine& right,
                         std::span<const Label> labels) {
  Machine machine;
  fst::CDRewriteCompile<StdArc>(*change.fst_, *left.fst_, *right.fst_, *AnyOf(labels).Repeat().fst_,
                                machine.fst_.get(), fst::CDRewriteDirection::SIMULTANEOUS,
                                fst::CDRewriteMode::OBLIGATORY, kTextStart, kTextEnd);
  return machine;
}

Machine& Machine::Then(const Machine& next) {
  fst::Concat<StdArc>(fst_.get(), *next.fst_);
  return *this;
}

Machine& Machine::Or(const Machine& other) {
  fst::Union<StdArc>(fst_.get(), *other.fst_);
  return *this;
}

Machine& Machine::Repeat() {
  fst::Closure<StdArc>(fst_.get(), fst::CLOSURE_STAR);
  return *this;
}

Machine& Machine::EraseInput() {
  EraseTape(*fst_, &StdArc::ilabel);
  return *this;
}

Machine& Machine::EraseOutput() {
  EraseTape(*fst_, &StdArc::olabel);
  return *this;
}

Machine& Machine::KeepOutput() {
  fst::Project<StdArc>(fst_.get(), fst::ProjectType::OUTPUT);
  return *this;
}

Machine& Machine::MarkEnds(Label mark) {
  for (int state = 0; state < fst_->NumStates(); ++state) {
    for (fst::MutableArcIterator<StdVectorFst> arcs(fst_.get(), state); !arcs.Done(); arcs.Next()) {
      StdArc arc = arcs.Value();
      if (fst_->Final(arc.nextstate) != StdArc::Weight::Zero()) arc.olabel = mark;
      arcs.SetValue(arc);
    }
  }
  for (int state = 0; state < fst_->NumStates(); ++state) fst_->SetFinal(state);
  return *this;
}

Machine& Machine::Invert() {
  fst::Invert<StdArc>(fst_.get());
  return *this;
}

Machine& Machine::Reverse() {
  const StdVectorFst forward = *fst_;
  fst::Reverse<StdArc, StdArc>(forward, fst_.get());
  return *this;
}

bool Machine::Compose(const Machine& next, int max_states, Budget& budget) {
  fst::ArcSort<StdArc>(fst_.get(), fst::OLabelCompare<StdArc>());
  // This filter never pairs two epsilon moves, so marks keep arcs of their own.
  using Matcher = fst::Matcher<fst::StdFst>;
  fst::ComposeFstOptions<StdArc, Matcher, fst::SequenceComposeFilter<Matcher>> options;
  options.gc = false;
  const fst::ComposeFst<StdArc> lazy(*fst_, *next.fst_, options);
  if (!Expand(lazy, max_states, budget, [](int) { return 0; })) return false;
  *fst_ = lazy;
  fst::Connect<StdArc>(fst_.get());
  return true;
}

bool Machine::Optimize(int max_states, Budget& budget) {
  StdVectorFst machine = *fst_;
  if (!AffordsEpsilonRemoval(machine, budget)) return false;
  fst::RmEpsilon(&machine);
  fst::EncodeMapper<StdArc> encoder(fst::kEncodeLabels | fst::kEncodeWeights);
  fst::Encode(&machine, &encoder);
  fst::DeterminizeFstOptions<StdArc> options(fst::CacheOptions(/*gc=*/false));
  // The lazy machine takes it over.
  auto* subsets = options.state_table = new std::remove_pointer_t<decltype(options.state_table)>();
  const fst::DeterminizeFst<StdArc> lazy(machine, /*in_dist=*/nullptr, /*out_dist=*/nullptr,
                                         options);
  const auto work = [&](int state) {
    size_t arcs = 0;
    for (const auto& member : subsets->Tuple(state)->subset)
      arcs += machine.NumArcs(member.state_id);
    return arcs;
  };
  if (!Expand(lazy, max_states, budget, work)) return false;
  *fst_ = lazy;
  fst::Minimize<StdArc>(fst_.get());
  fst::Decode<StdArc>(fst_.get(), encoder);
  return true;
}

int Machine::states() const { return fst_->NumStates(); }

bool Machine::WritesEndlessly(Tape tape) const {
  const auto still = [tape](const StdArc& arc) {
    return (tape == kInput ? arc.olabel : arc.ilabel) == kEpsilon;
  };
  std::vector<int> components;
  std::uint64_t properties = 0;
  fst::SccVisitor<StdArc> visitor(&components, nullptr, nullptr, &properties);
  fst::DfsVisit(static_cast<const StdVectorFst&>(*fst_), &visitor, still);
  for (int state = 0; state < std::ssize(components); ++state) {
    for (fst::ArcIterator<StdVectorFst> arcs(*fst_, state); !arcs.Done(); arcs.Next()) {
      const StdArc& arc = arcs.Value();
      if (still(arc) && arc.ilabel != arc.olabel && components[state] == components[arc.nextstate])
        return true;
    }
  }
  return false;
}

std::vector<Labels> Machine::Apply(const Labels& input, size_t limit) const {
  constexpr int kMaxSteps = 100000;
  Budget budget{100 * kMaxSteps};
  Machine paths = Path(input, input);
  if (!paths.Compose(*this, kMaxSteps, budget)) return {};
  const StdVectorFst& graph = *paths.fst_;
  std::vector<Labels> outputs;
  // Many paths may write the same text, so each text is followed from each state once.
  std::set<std::pair<int, Labels>> seen;
  std::vector<std::pair<int, Labels>> open;
  if (graph.Start() != fst::kNoStateId) open.push_back({graph.Start(), {}});
  while (!open.empty() && outputs.size() < limit && seen.size() < kMaxSteps) {
    const auto [place, added] = seen.insert(std::move(open.back()));
    open.pop_back();
    if (!added) continue;
    const auto& [state, text] = *place;
    if (graph.Final(state) != StdArc::Weight::Zero() && std::ranges::count(outputs, text) == 0) {
      outputs.push_back(text);
    }
    for (fst::ArcIterator<StdVectorFst> arcs(graph, state); !arcs.Done(); arcs.Next()) {
      Labels& longer = open.emplace_back(arcs.Value().nextstate, text).second;
      if (arcs.Value().olabel != kEpsilon) longer.push_back(arcs.Value().olabel);
    }
  }
  return outputs;
}

std::vector<Transducer::Edge> Machine::Edges() const {
  const int start = fst_->Start();
  const auto renumber = [start](int state) -> std::uint32_t {
    if (state == start) return 0;
    return state == 0 ? start : state;
  };
  std::vector<Transducer::Edge> edges;
  for (int state = 0; state < fst_->NumStates(); ++state) {
    for (fst::ArcIterator<StdVectorFst> arcs(*fst_, state); !arcs.Done(); arcs.Next()) {
      const StdArc& arc = arcs.Value();
      edges.push_back(
          {renumber(state), {arc.ilabel, arc.olabel, renumber(arc.nextstate), arc.weight.Value()}});
    }
  }
  return edges;
}

}  // namespace wordkin
