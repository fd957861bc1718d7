// The operations on weighted transducers that the compiler needs. OpenFst does the work, behind
// this header because its own take ten seconds to compile.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "fst/labels.h"
#include "fst/transducer.h"

namespace wordkin {

// In a context of Rewrite, the two ends of the text.
inline constexpr Label kTextStart = 5;
inline constexpr Label kTextEnd = 6;

// A value; copies are cheap.
class Machine {
 public:
  // Accepts nothing.
  Machine();
  Machine(const Machine& other);
  Machine& operator=(const Machine& other);
  ~Machine();

  // One path. The shorter side is padded with epsilons.
  static Machine Path(std::span<const Label> input, std::span<const Label> output,
                      float weight = 0);
  // Copies one of the labels.
  static Machine AnyOf(std::span<const Label> labels);
  // Applies `change` wherever it stands between `left` and `right`, and copies the rest of a text
  // that is made of `labels`.
  static Machine Rewrite(const Machine& change, const Machine& left, const Machine& right,
                         std::span<const Label> labels);

  Machine& Then(const Machine& next);
  Machine& Or(const Machine& other);
  Machine& Repeat();  // Any number of times.
  Machine& EraseInput();
  Machine& EraseOutput();
  Machine& Invert();
  Machine& Reverse();
  Machine& Compose(const Machine& next);
  // Drops the paths whose input `texts`, an unweighted acceptor, accepts.
  Machine& Without(const Machine& texts, std::span<const Label> labels);

  // Makes the machine deterministic and minimal over (input, output, weight) triples, which always
  // ends. Returns false, and leaves it unfit for use, past `max_states`.
  [[nodiscard]] bool Optimize(int max_states);

  // For Transducer::Pack: the start is state 0.
  std::vector<Transducer::Edge> Edges() const;

 private:
  struct Fst;

  std::unique_ptr<Fst> fst_;
};

}  // namespace wordkin
