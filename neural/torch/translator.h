// The networks of the two papers. Each reads a text, and writes another letter by letter while it
// attends to the first. docs/baselines.md says where they depart from the papers.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "neural/rewriter.h"
#include "neural/torch/ops.h"

namespace wordkin {

// A TextPair in numbers.
struct Sequence {
  static constexpr int kEdge = 0;  // Read before the output, and written after it.

  int tag = 0;
  std::vector<int> letters;
  std::vector<int> subwords;
  std::vector<int> subword_sizes;  // In letters.
  std::vector<int> output;
  int word_class = -1;
};

struct TranslatorShape {
  TranslatorOptions options;  // With the number of subwords that there are.
  int symbols = 0;            // Letters and tags.
};

// Serves one batch.
class Translator {
 public:
  using Tensor = at::Tensor;
  using Batch = std::span<const Sequence* const>;

  // Each tensor has a row for each text.
  struct Reading {
    Tensor memory;    // By position.
    Tensor keys;      // What attention compares.
    Tensor barriers;  // Added to attention's scores: kImpossible past the end of a text.
    std::vector<Tensor> state;
    Tensor classes;  // Scores; undefined without a classifier.
  };

  static std::vector<LayerShape> Shapes(const TranslatorShape& shape);
  // With `random`, for training. The parameters must outlive it.
  static std::unique_ptr<Translator> New(TranslatorOptions::Kind kind, const Parameters& parameters,
                                         std::optional<at::Generator> random = {});

  virtual ~Translator() = default;

  virtual Reading Read(Batch batch) const = 0;
  // For each symbol, what it adds to the decoder's gates.
  virtual Tensor Echoes() const = 0;
  // Takes rows of Echoes, advances the reading's state, and returns what Scores needs.
  virtual Tensor Step(const Tensor& echoes, Reading& reading) const = 0;
  // Of each next symbol, after the symbols `written`.
  virtual Tensor Scores(const Tensor& steps, std::span<const int> written) const = 0;
};

}  // namespace wordkin
