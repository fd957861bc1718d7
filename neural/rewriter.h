// A system that rewrites one text as another and knows nothing else of words: the shape of each
// baseline.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "text/letters.h"

namespace wordkin {

struct TextPair {
  std::string tag;  // What is asked: the language, and the slot if there is one.
  Letters input;    // Not empty.
  Letters output;
  int word_class = -1;  // Negative where there is none to learn.
};

struct Rewriting {
  struct Guess {
    Letters output;
    float probability = 0;
  };

  std::vector<Guess> guesses;  // Best first.
  int word_class = -1;         // Negative unless the system has a classifier.
};

// Safe to share between threads.
class Rewriter {
 public:
  virtual ~Rewriter() = default;

  // Reads each pair's tag, which is one that it was trained on, and input.
  virtual absl::StatusOr<std::vector<Rewriting>> Rewrite(std::span<const TextPair> pairs,
                                                         int top) const = 0;
};

inline constexpr int kMaxTranslatorHidden = 4096;

// The baselines that are networks.
struct TranslatorOptions {
  enum class Kind : std::uint8_t { kGru, kParent };

  Kind kind = Kind::kGru;
  int hidden = 0;
  int subwords = 0;       // For kParent: the most that it learns.
  bool bfloat16 = false;  // In training.
};

}  // namespace wordkin
