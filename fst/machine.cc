#include "fst/machine.h"

#include <fst/difference.h>
#include <fst/encode.h>
#include <fst/invert.h>
#include <fst/union.h>
#include <thrax/algo/cdrewrite.h>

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
  StdVectorFst& path = *machine.fst_;
  path.SetStart(path.AddState());
  for (size_t i = 0; i < std::max(input.size(), output.size()); ++i) {
    const int next = path.AddState();
    path.AddArc(next - 1,
                StdArc(i < input.size() ? input[i] : kEpsilon,
                       i < output.size() ? output[i] : kEpsilon, i == 0 ? weight : 0, next));
  }
  path.SetFinal(path.NumStates() - 1);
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

Machine& Machine::Invert() {
  fst::Invert<StdArc>(fst_.get());
  return *this;
}

Machine& Machine::Reverse() {
  const StdVectorFst forward = *fst_;
  fst::Reverse<StdArc, StdArc>(forward, fst_.get());
  return *this;
}

Machine& Machine::Compose(const Machine& next) {
  fst::ArcSort<StdArc>(fst_.get(), fst::OLabelCompare<StdArc>());
  StdVectorFst composed;
  // This filter never pairs two epsilon moves, so marks keep arcs of their own.
  fst::Compose<StdArc>(*fst_, *next.fst_, &composed,
                       fst::ComposeOptions(/*connect=*/true, fst::SEQUENCE_FILTER));
  *fst_ = composed;
  return *this;
}

Machine& Machine::Without(const Machine& texts, std::span<const Label> labels) {
  StdVectorFst listed = *texts.fst_;
  fst::RmEpsilon(&listed);
  StdVectorFst unwanted;
  fst::Determinize(listed, &unwanted);
  fst::ArcSort(&unwanted, fst::ILabelCompare<StdArc>());
  Machine wanted;
  *wanted.fst_ = fst::DifferenceFst<StdArc>(*AnyOf(labels).Repeat().fst_, unwanted);
  return *this = wanted.Compose(*this);
}

bool Machine::Optimize(int max_states) {
  StdVectorFst machine = *fst_;
  fst::RmEpsilon(&machine);
  fst::EncodeMapper<StdArc> encoder(fst::kEncodeLabels | fst::kEncodeWeights);
  fst::Encode(&machine, &encoder);
  const fst::DeterminizeFst<StdArc> lazy(
      machine, fst::DeterminizeFstOptions<StdArc>(fst::CacheOptions(/*gc=*/false)));
  for (fst::StateIterator<fst::StdFst> states(lazy); !states.Done(); states.Next()) {
    if (states.Value() > max_states) return false;
  }
  *fst_ = lazy;
  fst::Minimize<StdArc>(fst_.get());
  fst::Decode<StdArc>(fst_.get(), encoder);
  return true;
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
