// What the rankers' features are made of. See hybrid/ranking/feature_sets.h before you change one.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "hybrid/pipeline/candidate.h"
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

// A pack may hold any weight, and not every float fits an int.
inline int Truncated(float value) {
  return std::abs(value) < 1e9F ? static_cast<int>(value) : INT32_MAX;
}

inline constexpr int kNoneOfThese = 3;

// What a word is to a candidate.
enum Role : std::uint8_t { kSelf, kOnly, kModifier, kHead };

inline int Kind(const Candidate* candidate) {
  return candidate == nullptr ? kNoneOfThese : static_cast<int>(candidate->word_class);
}

inline Evidence EvidenceOf(const Member& member) { return {member.entry, member.form}; }

inline int Magnitude(std::uint32_t count) { return std::bit_width(count); }

// Up to three letters as one number, which is quicker to hash than they are.
inline std::uint64_t Packed(LettersView letters) {
  std::uint64_t packed = 0;
  for (const char32_t letter : letters) packed = packed << 21 | letter;
  return packed;
}

// The `size` letters before `at`, and those from it on.
inline std::uint64_t Before(LettersView word, size_t at, size_t size) {
  return Packed(Last(word.substr(0, at), size));
}
inline std::uint64_t After(LettersView word, size_t at, size_t size) {
  return Packed(word.substr(std::min(at, word.size()), size));
}

}  // namespace wordkin
