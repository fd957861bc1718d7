// Where the positions of a batch of words lie among the rows of the encoder's tensors.
#pragma once

#include <span>
#include <vector>

#include "neural/packing.h"
#include "neural/script.h"

namespace wordkin {

struct Layout {
  void Reset(const Vocabulary& vocabulary, std::span<const Query> queries);

  Packing packing;
  std::vector<int> lengths;  // In positions: one more than letters.
  // By packed row. One reader starts with the casing and the other with the task.
  std::vector<int> forward_tokens;
  std::vector<int> backward_tokens;
  std::vector<int> mirror;  // The other reader's row for the same position.
  // By row of the memory, which has the positions word after word.
  std::vector<int> forward_rows;
  std::vector<int> backward_rows;
  // By word: the rows of its first and last position in the memory.
  std::vector<int> firsts;
  std::vector<int> lasts;
};

}  // namespace wordkin
