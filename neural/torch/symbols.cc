#include "neural/torch/symbols.h"

#include <sentencepiece_processor.h>
#include <sentencepiece_trainer.h>

#include <algorithm>
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "text/word.h"

namespace wordkin {
namespace {

absl::Status Checked(const sentencepiece::util::Status& status) {
  if (status.ok()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("SentencePiece: ", status.ToString()));
}

}  // namespace

absl::StatusOr<Symbols> Symbols::Learn(std::span<const TextPair> pairs, int subwords) {
  std::set<char32_t> letters;
  std::set<std::string> tags;
  std::vector<std::string> words;
  for (const TextPair& pair : pairs) {
    for (const char32_t letter : pair.input + pair.output) letters.insert(letter);
    tags.insert(pair.tag);
    words.push_back(ToUtf8(pair.input));
  }
  Symbols symbols;
  symbols.letters_.assign(letters.begin(), letters.end());
  symbols.tags_.assign(tags.begin(), tags.end());
  if (subwords == 0) return symbols;
  std::string model;
  sentencepiece::SetMinLogLevel(2);  // Errors only.
  // The subwords must spell the word exactly, so nothing is normalised or added.
  ABSL_RETURN_IF_ERROR(Checked(sentencepiece::SentencePieceTrainer::Train(
      absl::StrCat("--model_type=bpe --vocab_size=", subwords,
                   " --hard_vocab_limit=false --character_coverage=1 --num_threads=1"
                   " --normalization_rule_name=identity --add_dummy_prefix=false"
                   " --remove_extra_whitespaces=false"),
      words, &model)));
  ABSL_RETURN_IF_ERROR(symbols.LoadSubwords(model));
  return symbols;
}

absl::Status Symbols::LoadSubwords(std::string_view model) {
  splitter_ = std::make_shared<sentencepiece::SentencePieceProcessor>();
  return Checked(splitter_->LoadFromSerializedProto(model));
}

absl::StatusOr<Symbols> Symbols::Read(const TensorFile& file) {
  Symbols symbols;
  ABSL_ASSIGN_OR_RETURN(symbols.letters_, DecodeUtf8(file.GetText("letters")));
  symbols.tags_ = absl::StrSplit(file.GetText("tags"), '\n');
  if (std::string model; absl::Base64Unescape(file.GetText("subwords"), &model) && !model.empty()) {
    ABSL_RETURN_IF_ERROR(symbols.LoadSubwords(model));
  }
  return symbols;
}

void Symbols::Write(TensorWriter& writer) const {
  writer.SetText("letters", ToUtf8(letters_));
  writer.SetText("tags", absl::StrJoin(tags_, "\n"));
  if (splitter_)
    writer.SetText("subwords", absl::Base64Escape(splitter_->serialized_model_proto()));
}

int Symbols::subwords() const { return splitter_ ? splitter_->GetPieceSize() : 0; }

Sequence Symbols::Number(const TextPair& pair) const {
  const auto number = [&](LettersView text) {
    std::vector<int> symbols;
    for (const char32_t letter : text) {
      const size_t at = letters_.find(letter);
      symbols.push_back(at == Letters::npos ? kUnknown : kUnknown + 1 + static_cast<int>(at));
    }
    return symbols;
  };
  const auto tag = std::ranges::find(tags_, pair.tag);
  Sequence sequence{
      .tag = tag == tags_.end() ? kUnknown : letters_end() + static_cast<int>(tag - tags_.begin()),
      .letters = number(pair.input),
      .output = number(pair.output),
      .word_class = pair.word_class};
  if (!splitter_) return sequence;
  size_t spelt = 0;
  for (const std::string& piece : splitter_->EncodeAsPieces(ToUtf8(pair.input))) {
    sequence.subwords.push_back(splitter_->PieceToId(piece));
    sequence.subword_sizes.push_back(static_cast<int>(Width(piece)));
    spelt += Width(piece);
  }
  // Only a model that Learn did not make could spell anything else.
  if (spelt != pair.input.size()) {
    sequence.subwords = {0};
    sequence.subword_sizes = {static_cast<int>(pair.input.size())};
  }
  return sequence;
}

}  // namespace wordkin
