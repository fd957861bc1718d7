// The operations on weighted transducers that the compiler needs. OpenFst does the work, behind
// this header because its own take ten seconds to compile.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "fst/labels.h"
#include "fst/transducer.h"

namespace wordkin {

// In a context of Rewrite, the two ends of the text.
inline constexpr Label kTextStart = 5;
inline constexpr Label kTextEnd = 6;

// Work that may still be done, in about the time of following an arc.
struct Budget {
  // Returns false once it is overdrawn.
  bool Spend(std::int64_t work) { return (left -= work) >= 0; }

  std::int64_t left = 0;
};

// A value; copies are cheap.
class Machine {
 public:
  enum Tape : std::uint8_t { kInput, kOutput };

  // Accepts nothing.
  Machine();
  Machine(const Machine& other);
  Machine& operator=(const Machine& other);
  ~Machine();

  // One path. The shorter side is padded with epsilons.
  static Machine Path(std::span<const Label> input, std::span<const Label> output,
                      float weight = 0);
  // Such a path for each pair of an input and an output.
  static Machine AnyPath(std::span<const std::pair<Labels, Labels>> paths);
  // Copies one of the labels.
  static Machine AnyOf(std::span<const Label> labels);
  // The paths from state 0 to state `end`.
  static Machine FromEdges(std::span<const Transducer::Edge> edges, std::uint32_t end);
  // Copies any text of `labels` but those of `texts`, an unweighted acceptor that is optimised and
  // not empty. Optimize would multiply the result's size by the number of labels.
  static Machine AllBut(const Machine& texts, std::span<const Label> labels);
  // Applies `change` wherever it stands between `left` and `right`, and copies the rest of a text
  // that is made of `labels`.
  static Machine Rewrite(const Machine& change, const Machine& left, const Machine& right,
                         std::span<const Label> labels);

  Machine& Then(const Machine& next);
  Machine& Or(const Machine& other);
  Machine& Repeat();  // Any number of times.
  Machine& EraseInput();
  Machine& EraseOutput();
  // On both tapes.
  Machine& KeepOutput();

  // Writes the mark wherever a text could end, and then lets one end anywhere.
  Machine& MarkEnds(Label mark);
  Machine& Invert();
  Machine& Reverse();

  // These two return false, and leave the machine unfit for use, past `max_states` or the budget.
  [[nodiscard]] bool Compose(const Machine& next, int max_states, Budget& budget);
  // Makes the machine deterministic and minimal over (input, output, weight) triples, which always
  // ends.
  [[nodiscard]] bool Optimize(int max_states, Budget& budget);

  int states() const;
  // Whether a cycle writes on this tape while the other stands still.
  bool WritesEndlessly(Tape tape) const;
  // What it writes for this input, each text once; at most `limit` of them.
  std::vector<Labels> Apply(const Labels& input, size_t limit) const;

  // For Transducer::Pack: the start is state 0.
  std::vector<Transducer::Edge> Edges() const;

 private:
  struct Fst;

  std::unique_ptr<Fst> fst_;
};

}  // namespace wordkin
