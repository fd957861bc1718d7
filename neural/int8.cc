#include "neural/int8.h"

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "neural/kernels.h"
#include "neural/network.h"

namespace wordkin {
namespace {

// Hands out memory that stays until Reset, and keeps its blocks for the next batch.
class Arena {
 public:
  template <class T>
  T* Allocate(size_t count) {
    const size_t size = hwy::RoundUpTo(count * sizeof(T), kLanes * sizeof(float));
    for (; block_ < blocks_.size() && used_ + size > blocks_[block_].size; ++block_) used_ = 0;
    if (block_ == blocks_.size()) {
      const size_t block_size = std::max(size, kBlockSize);
      blocks_.push_back({hwy::AllocateAligned<std::uint8_t>(block_size), block_size});
    }
    return reinterpret_cast<T*>(&blocks_[block_].bytes[std::exchange(used_, used_ + size)]);
  }

  void Reset() { block_ = used_ = 0; }

 private:
  static constexpr size_t kBlockSize = size_t{1} << 20;

  struct Block {
    hwy::AlignedFreeUniquePtr<std::uint8_t[]> bytes;
    size_t size;
  };

  std::vector<Block> blocks_;
  size_t block_ = 0;
  size_t used_ = 0;
};

struct Weights {
  explicit Weights(const Model& source) : model(source) {
    const auto shapes = model.architecture.Shapes();
    for (int layer = 0; layer < kLayers; ++layer) {
      if (shapes[layer].table) {
        const std::vector<float> floats = model.weights[layer].ToFloats();
        tables[layer].assign(floats.begin(), floats.end());
      } else {
        layers[layer] = std::make_unique<PackedLayer>(model.weights[layer], model.biases[layer]);
      }
    }
  }

  const Model& model;
  std::array<hwy::AlignedVector<float>, kLayers> tables;
  std::array<std::unique_ptr<PackedLayer>, kLayers> layers;
};

// The operations of neural/network.h. A tensor is a list of pointers to rows, so that choosing,
// splitting and stacking rows copies no numbers.
class Int8Ops {
 public:
  struct Tensor {
    FloatRows rows;
    int columns = 0;
  };

  explicit Int8Ops(const Weights& weights) : weights_(weights) {}

  Tensor Embed(Layer table, std::span<const int> tokens) {
    const int columns = weights_.model.weights[table].columns;
    return Gather(tokens.size(), columns, [&](size_t r) {
      return &weights_.tables[table][static_cast<size_t>(tokens[r]) * columns];
    });
  }

  Tensor Rows(const Tensor& x, std::span<const int> indices) {
    return Gather(indices.size(), x.columns, [&](size_t r) { return x.rows[indices[r]]; });
  }

  static std::vector<Tensor> Split(Tensor x, std::span<const int> sizes) {
    std::vector<Tensor> blocks;
    blocks.reserve(sizes.size());
    for (const int size : sizes) {
      blocks.push_back({x.rows.first(size), x.columns});
      x.rows = x.rows.subspan(size);
    }
    return blocks;
  }

  Tensor Stack(const std::vector<Tensor>& blocks) {
    size_t count = 0;
    for (const Tensor& block : blocks) count += block.rows.size();
    const std::span rows(arena_.Allocate<const float*>(count), count);
    auto next = rows.begin();
    for (const Tensor& block : blocks) next = std::ranges::copy(block.rows, next).out;
    return {rows, blocks[0].columns};
  }

  Tensor Zeros(int rows, int columns) {
    float* zeros = arena_.Allocate<float>(columns);
    std::fill_n(zeros, columns, 0);
    return Gather(rows, columns, [&](size_t) { return zeros; });
  }

  Tensor Linear(Layer layer, std::initializer_list<Tensor> inputs) {
    return Linear(layer, inputs, arena_);
  }

  Tensor Add(const Tensor& x, const Tensor& y) {
    return Compute(x.rows.size(), x.columns, arena_,
                   [&](float* out) { AddRows(x.rows, y.rows, x.columns, out); });
  }

  Tensor Tanh(const Tensor& x) {
    return Compute(x.rows.size(), x.columns, arena_,
                   [&](float* out) { TanhRows(x.rows, x.columns, out); });
  }

  static Tensor Dropout(const Tensor& x) { return x; }

  Tensor LogSoftmax(const Tensor& x) {
    return Gather(x.rows.size(), x.columns, [&](size_t r) {
      return Normalize(std::span(x.rows[r], x.columns), 0, [](float*) {});
    });
  }

  Tensor Gru(Layer layer, const Tensor& gates, const Tensor& state) {
    const Tensor old{state.rows.first(gates.rows.size()), state.columns};
    const Tensor past = Linear(layer, {old}, scratch_);
    return Compute(old.rows.size(), old.columns, arena_,
                   [&](float* out) { GruRows(gates.rows, past.rows, old.rows, old.columns, out); });
  }

  Tensor Point(const Tensor& emissions, const Tensor& queries, const Tensor& keys,
               std::span<const Window> windows) {
    return Gather(windows.size(), 0, [&](size_t r) {
      const Window& window = windows[r];
      const size_t next = window.cursor + 1;
      const std::span emitted(emissions.rows[r], emissions.columns);
      return Normalize(emitted, 2 * (window.last + 1), [&](float* moves) {
        Attend(queries.rows[r], keys.rows.subspan(window.first + next, window.last - window.cursor),
               kKeySize, moves + 2 * next);
      });
    });
  }

  void Reset() { arena_.Reset(); }
  static Distributions Read(const Tensor& x) { return x.rows; }

 private:
  Tensor Gather(size_t count, int columns, const auto& row_at) {
    const std::span rows(arena_.Allocate<const float*>(count), count);
    for (size_t r = 0; r < count; ++r) rows[r] = row_at(r);
    return {rows, columns};
  }

  Tensor Compute(size_t count, int columns, Arena& arena, const auto& fill) {
    float* out = arena.Allocate<float>(count * columns);
    fill(out);
    return Gather(count, columns, [&](size_t r) { return out + r * columns; });
  }

  Tensor Linear(Layer layer, std::initializer_list<Tensor> inputs, Arena& arena) {
    const PackedLayer& packed = *weights_.layers[layer];
    const size_t count = inputs.begin()->rows.size();
    scratch_.Reset();
    auto* quantized = scratch_.Allocate<std::uint8_t>(count * packed.inputs);
    int column = 0;
    for (const Tensor& input : inputs) {
      Quantize(input.rows, input.columns, quantized + column, packed.inputs);
      column += input.columns;
    }
    const Tensor padded = Compute(count, packed.outputs, arena, [&](float* out) {
      Multiply(packed, quantized, static_cast<int>(count), out);
    });
    return {padded.rows, weights_.model.weights[layer].rows};
  }

  // The log-softmax of `scores` followed by `more` values, impossible unless `fill` sets them.
  const float* Normalize(std::span<const float> scores, int more, const auto& fill) {
    const int size = RoundUp(static_cast<int>(scores.size()) + more, kLanes);
    float* row = arena_.Allocate<float>(size);
    float* rest = std::ranges::copy(scores, row).out;
    std::fill(rest, row + size, kImpossible);
    fill(rest);
    LogSoftmaxInPlace(row, size);
    return row;
  }

  const Weights& weights_;
  Arena arena_;
  Arena scratch_;  // Lasts until the next matrix product, and so stays in the cache.
};

class Int8Backend final : public Backend {
 public:
  explicit Int8Backend(const Model& model) : weights_(model) {}

  std::unique_ptr<Session> NewSession() const override {
    return std::make_unique<NetworkSession<Int8Ops>>(weights_.model.architecture,
                                                     Int8Ops(weights_));
  }

  size_t batch_size() const override { return 24; }

 private:
  Weights weights_;
};

}  // namespace

std::unique_ptr<Backend> NewInt8Backend(const Model& model) {
  return std::make_unique<Int8Backend>(model);
}

}  // namespace wordkin
