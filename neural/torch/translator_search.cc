#include "neural/torch/translator_search.h"

#include <ATen/Parallel.h>
#include <c10/core/InferenceMode.h>

#include <algorithm>
#include <cmath>

#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "neural/torch/errors.h"
#include "neural/torch/symbols.h"

namespace wordkin {
namespace {

constexpr size_t kBeam = 12;
constexpr size_t kBatch = 32;
// A hypothesis that is less likely than e to this power is given up, unless it leads.
constexpr float kHopeless = -12;
constexpr size_t kLongestGrowth = 20;

struct Hypothesis {
  int text = 0;
  int row = 0;  // Of its state.
  int symbol = Sequence::kEdge;
  float score = 0;
  Letters output;
};

class TranslatorSearch final : public Rewriter {
 public:
  TranslatorSearch(TranslatorOptions::Kind kind, Symbols symbols, Parameters parameters)
      : symbols_(std::move(symbols)),
        parameters_(std::move(parameters)),
        translator_(Translator::New(kind, parameters_)) {}

  absl::StatusOr<std::vector<Rewriting>> Rewrite(std::span<const TextPair> pairs,
                                                 int top) const override {
    return Catching([&]() -> absl::StatusOr<std::vector<Rewriting>> {
      at::set_num_threads(1);
      const c10::InferenceMode no_gradients;
      std::vector<Rewriting> results(pairs.size());
      for (size_t at = 0; at < pairs.size(); at += kBatch) {
        const size_t size = std::min(kBatch, pairs.size() - at);
        Search(pairs.subspan(at, size), top, std::span(results).subspan(at, size));
      }
      return results;
    });
  }

 private:
  void Search(std::span<const TextPair> pairs, size_t top, std::span<Rewriting> results) const {
    std::vector<Sequence> sequences;
    for (const TextPair& pair : pairs) sequences.push_back(symbols_.Number(pair));
    std::vector<const Sequence*> batch;
    std::vector<Hypothesis> beams;
    for (int text = 0; text < std::ssize(pairs); ++text) {
      batch.push_back(&sequences[text]);
      beams.push_back({text, text});
    }
    const Translator::Reading whole = translator_->Read(batch);
    for (size_t text = 0; whole.classes.defined() && text < pairs.size(); ++text) {
      results[text].word_class = whole.classes[text].argmax().item<int>();
    }
    const at::Tensor echoes = translator_->Echoes();
    Translator::Reading reading = whole;
    while (!beams.empty()) {
      std::vector<int> texts, rows, written;
      for (const Hypothesis& each : beams) {
        texts.push_back(each.text);
        rows.push_back(each.row);
        written.push_back(each.symbol);
      }
      for (const auto part : {&Translator::Reading::memory, &Translator::Reading::keys,
                              &Translator::Reading::barriers}) {
        reading.*part = (whole.*part).index_select(0, ToIndices(texts));
      }
      for (at::Tensor& state : reading.state) state = TorchOps::Rows(state, rows);
      const at::Tensor step = translator_->Step(TorchOps::Rows(echoes, written), reading);
      const at::Tensor scores = TorchOps::LogSoftmax(translator_->Scores(step, written));
      std::vector<Hypothesis> next;
      for (size_t begin = 0, end = 0; begin < beams.size(); begin = end) {
        const int text = texts[begin];
        end = std::ranges::upper_bound(texts, text) - texts.begin();
        Extend(beams, begin, end, ToSpan(scores), pairs[text], top, results[text].guesses, next);
      }
      beams = std::move(next);
    }
  }

  // Takes one text's beam, which is [begin, end) of all, a letter further.
  void Extend(std::span<const Hypothesis> beams, int begin, int end, std::span<const float> scores,
              const TextPair& pair, size_t top, std::vector<Rewriting::Guess>& guesses,
              std::vector<Hypothesis>& next) const {
    std::vector<Hypothesis> options;
    for (int row = begin; row < end; ++row) {
      const Hypothesis& from = beams[row];
      const bool full = from.output.size() >= pair.input.size() + kLongestGrowth;
      for (int symbol = from.output.empty() ? 1 : 0; symbol < (full ? 1 : symbols_.letters_end());
           ++symbol) {
        if (symbol == Symbols::kUnknown) continue;
        options.push_back(
            {from.text, row, symbol, from.score + scores[row * symbols_.size() + symbol]});
      }
    }
    const auto kept = options.begin() + std::min(kBeam, options.size());
    std::ranges::partial_sort(options, kept, std::greater(), &Hypothesis::score);
    for (Hypothesis& option : std::span(options.begin(), kept)) {
      const float probability = std::exp(option.score);
      const bool leads = guesses.empty() && &option == options.data();
      if (option.score < kHopeless && !leads) break;
      if (guesses.size() >= top && probability <= guesses[top - 1].probability) break;
      option.output = beams[option.row].output;
      if (option.symbol == Sequence::kEdge) {
        const auto place = std::ranges::upper_bound(guesses, probability, std::greater(),
                                                    &Rewriting::Guess::probability);
        guesses.insert(place, {option.output, probability});
        guesses.resize(std::min(guesses.size(), top));
      } else {
        option.output += symbols_.Letter(option.symbol);
        next.push_back(std::move(option));
      }
    }
  }

  Symbols symbols_;
  Parameters parameters_;
  std::unique_ptr<Translator> translator_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Rewriter>> OpenTranslator(TranslatorOptions::Kind kind,
                                                         std::string_view bytes) {
  ABSL_ASSIGN_OR_RETURN(const TensorFile file, TensorFile::Parse(bytes));
  ABSL_ASSIGN_OR_RETURN(Symbols symbols, Symbols::Read(file));
  TranslatorShape shape{{.kind = kind, .subwords = symbols.subwords()}, symbols.size()};
  int& hidden = shape.options.hidden;
  if (!absl::SimpleAtoi(file.GetText("hidden"), &hidden) || hidden <= 0 ||
      hidden > kMaxTranslatorHidden ||
      (kind == TranslatorOptions::Kind::kParent) != (symbols.subwords() > 0)) {
    return absl::DataLossError("the network's description is malformed");
  }
  Parameters parameters;
  for (const auto& [name, rows, columns, table, recurrent] : Translator::Shapes(shape)) {
    ABSL_ASSIGN_OR_RETURN(const auto weights,
                          file.GetFloats(name, static_cast<size_t>(rows) * columns));
    ABSL_ASSIGN_OR_RETURN(const auto bias, file.GetFloats(name + ".bias", rows));
    parameters.push_back(ToTensor(weights).view({rows, columns}));
    parameters.push_back(ToTensor(bias));
  }
  return std::make_unique<TranslatorSearch>(kind, std::move(symbols), std::move(parameters));
}

}  // namespace wordkin
