// Cuts a line into a transducer's symbols, the longest first.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "lookup/net.h"

namespace wordkin {

class Tokenizer {
 public:
  explicit Tokenizer(Dialect dialect) : dialect_(dialect) {}

  void Add(std::string_view symbol, Label label);

  // Sets the labels, and for each where it starts; one more start is the end of the text. A
  // character that is no symbol becomes kIdentity. Fails for invalid UTF-8.
  absl::Status Split(std::string_view text, std::vector<Label>& labels,
                     std::vector<std::uint32_t>& starts) const;

 private:
  // Of a trie over bytes.
  struct Node {
    Label label = kEpsilon;
    std::uint32_t children = 0;  // Their number, or 0 for none.
  };

  // The first nodes, which are those of single characters, have a table for their children.
  static constexpr size_t kDenseNodes = 256;

  Node& Child(std::uint32_t children, unsigned char byte);
  Node Find(std::uint32_t children, unsigned char byte) const;

  Dialect dialect_;
  std::uint32_t nodes_ = 1;
  std::vector<std::array<Node, 256>> dense_{1};  // The root's children come first.
  absl::flat_hash_map<std::uint64_t, Node> sparse_;
};

}  // namespace wordkin
