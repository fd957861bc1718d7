// Numbers the letters, tags and subwords of a translator.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "neural/safetensors.h"
#include "neural/torch/translator.h"

namespace sentencepiece {
class SentencePieceProcessor;
}

namespace wordkin {

class Symbols {
 public:
  static constexpr int kUnknown = Sequence::kEdge + 1;

  // SentencePiece learns up to `subwords` from the inputs, by byte-pair encoding.
  static absl::StatusOr<Symbols> Learn(std::span<const TextPair> pairs, int subwords);
  static absl::StatusOr<Symbols> Read(const TensorFile& file);
  void Write(TensorWriter& writer) const;

  // The letters follow kUnknown, and the tags follow the letters.
  int letters_end() const { return kUnknown + 1 + static_cast<int>(letters_.size()); }
  int size() const { return letters_end() + static_cast<int>(tags_.size()); }
  int subwords() const;
  char32_t Letter(int symbol) const { return letters_[symbol - kUnknown - 1]; }

  Sequence Number(const TextPair& pair) const;

 private:
  absl::Status LoadSubwords(std::string_view model);

  Letters letters_;                // Sorted.
  std::vector<std::string> tags_;  // Sorted.
  std::shared_ptr<sentencepiece::SentencePieceProcessor> splitter_;
};

}  // namespace wordkin
