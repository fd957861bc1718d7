// A word's tree, for people and for programs.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "relations/genealogy.h"

namespace wordkin {

// As from Genealogy::Tree.
using Tree = std::vector<Genealogy::Node>;

// An outline, with one word on each line.
std::string TreeAsText(const Genealogy& genealogy, const Tree& tree);
// One line, with an object whose "parents" are objects like it.
std::string TreeAsJson(const Genealogy& genealogy, const Tree& tree);

// One picture of any number of trees, which may come from several genealogies.
class Picture {
 public:
  void Add(const Genealogy& genealogy, const Tree& tree);

  // For Graphviz.
  std::string Dot() const;
  // A document that needs no other file, with the trees one below the other.
  std::string Svg() const;

 private:
  struct Box {
    std::string word;
    std::string note;  // Empty for a root.
    int depth = 0;
    size_t child = 0;  // The box that this one is a parent of; itself at the top of a tree.
  };

  std::vector<Box> boxes_;
};

}  // namespace wordkin
