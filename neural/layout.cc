#include "neural/layout.h"

namespace wordkin {

void Layout::Reset(const Vocabulary& vocabulary, std::span<const Query> queries) {
  for (auto* by_word : {&lengths, &firsts, &lasts}) by_word->clear();
  for (const Query& query : queries) lengths.push_back(static_cast<int>(query.folded.size()) + 1);
  packing.Reset(lengths);
  for (auto* by_row : {&forward_tokens, &backward_tokens, &mirror, &forward_rows, &backward_rows}) {
    by_row->resize(packing.rows());
  }
  for (int word = 0, row = 0; word < std::ssize(queries); ++word) {
    const auto& [folded, casing, task] = queries[word];
    const int last = lengths[word] - 1;
    firsts.push_back(row);
    lasts.push_back(row + last);
    for (int position = 0; position <= last; ++position, ++row) {
      const int forward = forward_rows[row] = packing.Row(word, position);
      const int backward = backward_rows[row] = packing.Row(word, last - position);
      mirror[forward] = backward;
      forward_tokens[forward] =
          position == 0 ? vocabulary.CasingToken(casing) : vocabulary.Letter(folded[position - 1]);
      backward_tokens[backward] =
          position == last ? vocabulary.TaskToken(task) : vocabulary.Letter(folded[position]);
    }
  }
}

}  // namespace wordkin
