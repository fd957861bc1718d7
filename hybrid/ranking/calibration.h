// Makes confidence mean what it says, by Platt scaling of the best answer's probability.
#pragma once

#include <span>

namespace wordkin {

struct Outcome {
  float probability = 0;
  bool right = false;
  float weight = 1;
};

struct Calibration {
  // Logistic regression on the log-odds, drawn towards the identity where outcomes are few.
  static Calibration Fit(std::span<const Outcome> outcomes);

  // Takes the probabilities of a word's answers, best first. They keep their order, and their
  // sum stays at most 1.
  void Apply(std::span<float> probabilities) const;

  float slope = 1;
  float offset = 0;
};

}  // namespace wordkin
