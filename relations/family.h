// A word's relatives: the words that descend from its root.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "relations/family_index.h"
#include "relations/genealogy.h"

namespace wordkin {

// Safe to share between threads.
class Families {
 public:
  // It takes seconds unless the pack has an index for these options. The engine must outlive it.
  Families(const Engine& engine, const Options& options);

  // The analyses of the main root of `lemma` (see Genealogy) and of its descendants through any
  // parent: generation by generation, and each in alphabetical order.
  std::vector<Answer> Of(const std::string& lemma) const;

 private:
  // Words that the index may lack, or may have with other parents.
  class Additions {
   public:
    explicit Additions(Genealogy genealogy);

    const Genealogy& genealogy() const { return genealogy_; }
    void AppendChildren(const Answer& parent, std::vector<Answer>& children) const;

   private:
    Genealogy genealogy_;
    std::vector<std::vector<size_t>> children_;
  };

  void AppendIndexed(const Answer& parent, std::vector<Answer>& children) const;

  const Engine& engine_;
  Options options_;
  std::shared_ptr<const std::string> bytes_;  // Of an index that the pack lacks.
  FamilyIndex index_;
  Additions known_;
};

}  // namespace wordkin
