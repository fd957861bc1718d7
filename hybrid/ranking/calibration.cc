#include "hybrid/ranking/calibration.h"

#include <algorithm>
#include <cmath>

namespace wordkin {
namespace {

constexpr double kCertainty = 1 - 1e-6;
constexpr double kPull = 2;
constexpr int kNewtonSteps = 100;

double LogOdds(double probability) {
  probability = std::clamp(probability, 1 - kCertainty, kCertainty);
  return std::log(probability / (1 - probability));
}

double Sigmoid(double x) { return 1 / (1 + std::exp(-x)); }

}  // namespace

Calibration Calibration::Fit(std::span<const Outcome> outcomes) {
  double slope = 1;
  double offset = 0;
  for (int step = 0; step < kNewtonSteps; ++step) {
    double by_slope = kPull * (slope - 1);
    double by_offset = kPull * offset;
    double xx = kPull, xy = 0, yy = kPull;
    for (const Outcome& outcome : outcomes) {
      const double x = LogOdds(outcome.probability);
      const double predicted = Sigmoid(slope * x + offset);
      const double error = outcome.weight * (predicted - (outcome.right ? 1 : 0));
      // A floor under the curvature keeps the first steps from overshooting.
      const double curvature = outcome.weight * std::max(predicted * (1 - predicted), 0.05);
      by_slope += error * x;
      by_offset += error;
      xx += curvature * x * x;
      xy += curvature * x;
      yy += curvature;
    }
    slope -= (yy * by_slope - xy * by_offset) / (xx * yy - xy * xy);
    offset -= (xx * by_offset - xy * by_slope) / (xx * yy - xy * xy);
  }
  return {static_cast<float>(slope), static_cast<float>(offset)};
}

void Calibration::Apply(std::span<float> probabilities) const {
  const double raw = std::min<double>(probabilities[0], kCertainty);
  const double best = Sigmoid(slope * LogOdds(raw) + offset);
  double left = 1 - best;
  probabilities[0] = static_cast<float>(best);
  for (float& probability : probabilities.subspan(1)) {
    probability = static_cast<float>(std::min({best, left, probability * (1 - best) / (1 - raw)}));
    left = std::max(0.0, left - probability);
  }
}

}  // namespace wordkin
