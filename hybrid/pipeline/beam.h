// The cheapest few of a word's candidates, each set of words once.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "hybrid/pipeline/candidate.h"

namespace wordkin {

class Beam {
 public:
  // Candidates that cost more than the cheapest plus `width` are dropped.
  void Reset(float width);

  bool HasRoom(WordClass word_class, float cost) const {
    return cost <= limit_ && cost < classes_[Index(word_class)].bar;
  }

  // Counts one more path to the candidate's words, and says whether it should be inserted. If so,
  // it takes the place of a dearer candidate with those words, and that one's count.
  bool Admit(Candidate& candidate);
  void Insert(const Candidate& candidate);

  // Appends the candidates, cheapest first.
  void MoveTo(std::vector<Candidate>& all);

 private:
  struct Place {
    float cost = 0;
    std::uint32_t key = 0;  // Equal for equal words.
    std::uint32_t candidate = 0;
    WordClass word_class = WordClass::kDerivative;
  };

  struct Quota {
    int left = 0;
    float bar = 0;  // The cost of the dearest, once none is left.
  };

  void Erase(std::vector<Place>::iterator place);
  std::vector<Place>::iterator Dearest(WordClass word_class);

  std::vector<Place> places_;  // Sorted by cost.
  std::vector<Candidate> candidates_;
  std::array<Quota, kClassNames.size()> classes_;
  float width_ = 0;
  float limit_ = 0;
  std::uint64_t keys_ = 0;  // A bit for each key that was inserted, by its remainder.
};

}  // namespace wordkin
