// Split and Stack of neural/network.h, for tensors whose member `rows` is a list.
#pragma once

#include <algorithm>
#include <span>

#include "neural/arena.h"

namespace wordkin {

template <class Tensor>
std::span<Tensor> SplitRows(Tensor x, std::span<const int> sizes, Arena& arena) {
  const std::span blocks = arena.Allocate<Tensor>(sizes.size());
  for (size_t i = 0; i < sizes.size(); x.rows = x.rows.subspan(sizes[i++])) {
    blocks[i] = x;
    blocks[i].rows = x.rows.first(sizes[i]);
  }
  return blocks;
}

template <class Tensor>
Tensor StackRows(std::span<const Tensor> blocks, Arena& arena) {
  size_t count = 0;
  for (const Tensor& block : blocks) count += block.rows.size();
  const std::span rows = arena.Allocate<typename decltype(Tensor::rows)::value_type>(count);
  auto next = rows.begin();
  for (const Tensor& block : blocks) next = std::ranges::copy(block.rows, next).out;
  return {rows, blocks[0].columns};
}

}  // namespace wordkin
