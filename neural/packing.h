// Lays sequences of different lengths out step by step, longest first, so that each step of a
// recurrent layer is one dense block of rows and nothing is padded.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace wordkin {

class Packing {
 public:
  // At least one length, none of them zero.
  void Reset(std::span<const int> lengths) {
    order_.resize(lengths.size());
    ranks_.resize(lengths.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {},
                      [&](int sequence) { return std::pair(-lengths[sequence], sequence); });
    sizes_.assign(lengths[order_[0]], 0);
    int rank = 0;
    for (const int sequence : order_) {
      ranks_[sequence] = rank++;
      for (int step = 0; step < lengths[sequence]; ++step) ++sizes_[step];
    }
    starts_.resize(sizes_.size() + 1);
    std::partial_sum(sizes_.begin(), sizes_.end(), starts_.begin() + 1);
  }

  int rows() const { return starts_.back(); }
  int Row(int sequence, int step) const { return starts_[step] + ranks_[sequence]; }
  // The sequences in the order of their rows.
  const std::vector<int>& order() const { return order_; }
  // How many sequences reach each step.
  const std::vector<int>& sizes() const { return sizes_; }

 private:
  std::vector<int> order_;
  std::vector<int> ranks_;
  std::vector<int> sizes_;
  std::vector<int> starts_;
};

}  // namespace wordkin
