// What the features of the combiner and of the lemmatizer are made of. A feature's key is a hash of
// its name and values, so changing either means retraining every pack.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "fst/lexicon.h"
#include "neural/ranker.h"
#include "text/hash.h"

namespace wordkin {

class FeatureWriter {
 public:
  // Hashed at compile time.
  struct Name {
    consteval Name(const char* text) : hash(Hash(std::string_view(text))) {}  // NOLINT: implicit.

    std::uint64_t hash;
  };

  [[gnu::always_inline]] static Feature Make(float number, Name name, const auto&... values) {
    std::uint64_t key = name.hash;
    ((key = Mix(key, values)), ...);
    return {static_cast<std::uint32_t>(key >> 32), number};
  }

  [[gnu::always_inline]] void operator()(Name name, const auto&... values) {
    Add(Make(1, name, values...));
  }

  // Callers divide by a hair over a round number, so that no number is taken for a fact.
  [[gnu::always_inline]] void Number(float number, Name name, const auto&... values) {
    Add(Make(number, name, values...));
  }

  // No caller comes near kMaxFeatures.
  void Add(Feature feature) { features_[size_++ % kMaxFeatures] = feature; }

  // What was added since the last call. It lasts until more is.
  FeatureSpan Take() {
    return std::span(features_).first(std::min(std::exchange(size_, 0), kMaxFeatures));
  }

 private:
  static constexpr size_t kMaxFeatures = 128;

  std::array<Feature, kMaxFeatures> features_;
  size_t size_ = 0;
};

// What the lexicon says about a word, with zeros for what it does not know.
struct Evidence {
  Evidence(const Entry* known, const Form* spelt)
      : entry(known == nullptr ? Entry{} : *known), form(spelt == nullptr ? Form{} : *spelt) {
    if (known != nullptr) status = spelt == nullptr ? 1 : 2 + form.lists;
    frequency = std::max({entry.frequency, form.cased_frequency, form.inflected_frequency});
  }

  // Unknown, known in another letter case, seen in a corpus, in one dictionary, in several.
  int Standing() const { return std::min(status, 2) + std::min(std::popcount(form.lists), 2); }

  Entry entry;
  Form form;
  int status = 0;
  int frequency = 0;
};

inline int Length(LettersView letters, int most) {
  return std::min(static_cast<int>(letters.size()), most);
}

// Of a frequency, or a difference between two.
inline int Bin(int frequency) { return (frequency + 255 + 12) / 13; }
inline int CoarseBin(int frequency) { return (frequency + 275 + 24) / kZipfSteps; }

}  // namespace wordkin
