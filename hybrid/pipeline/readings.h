// A word as it comes may be a dictionary form, or an inflected form of one. The lexicon suggests
// the readings, and a ranker, the lemmatizer, picks one.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "absl/container/inlined_vector.h"
#include "fst/grammar.h"
#include "fst/lexicon.h"
#include "hybrid/ranking/evidence.h"
#include "neural/ranker.h"

namespace wordkin {

class Readings {
 public:
  enum class Source : std::uint8_t { kTyped, kLink, kEnding, kHead };

  struct Reading {
    Letters letters;
    const Entry* entry = nullptr;
    const Form* form = nullptr;
    Source source = Source::kTyped;
    int percent = 0;  // As in LemmaGuesser::Guess.
    int head = 0;     // For kHead: the size of the form that ends the word; 0 if it is a lemma too.
  };

  // `word` is not empty, and `entry` is its own. The first reading is the word itself, in its
  // standard spelling.
  Readings(const Grammar& grammar, const Lexicon& lexicon, Word word, const Entry* entry);

  std::span<const Reading> all() const { return all_; }
  bool is_variant() const { return variant_; }

  // Each returns what it wrote.
  FeatureSpan SharedFeatures(FeatureWriter& add) const;
  FeatureSpan ReadingFeatures(const Reading& reading, FeatureWriter& add) const;

 private:
  void AddGuesses(const Lexicon& lexicon, const Word& word);
  void AddByHead(const Lexicon& lexicon, const Word& word);

  absl::InlinedVector<Reading, 6> all_;
  bool variant_ = false;
};

struct Lemma {
  std::optional<Word> word;  // Unless it is the word itself. Its offsets lead to the typed text.
  float probability = 1;
  bool inflected = false;
};

// Without a lemmatizer, a word only gets its standard spelling.
Lemma Lemmatize(const Grammar& grammar, const Lexicon& lexicon, const Ranker* lemmatizer,
                const Word& word, const Entry* entry);

}  // namespace wordkin
