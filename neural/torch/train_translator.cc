// What a translator learns: the likelihood of each output, letter by letter, and of its class.
#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "neural/torch/symbols.h"
#include "neural/torch/trainer.h"
#include "text/hash.h"

namespace wordkin {
namespace {

// By TranslatorOptions::Kind.
constexpr Schedule kSchedules[] = {
    {.batch_size = 20, .learning_rate = 2e-3},
    {.batch_size = 128, .learning_rate = 2.5e-3, .weight_decay = 0.1}};

class OutputLikelihood final : public Objective {
 public:
  OutputLikelihood(const TranslatorOptions& options, const Symbols& symbols,
                   std::span<const TextPair> pairs)
      : shape_{options, symbols.size()}, symbols_(symbols) {
    shape_.options.subwords = symbols.subwords();
    fingerprint_ = Hash(options.kind, options.hidden, options.subwords, options.bfloat16);
    for (const TextPair& pair : pairs) {
      sequences_.push_back(symbols.Number(pair));
      fingerprint_ = Hash(fingerprint_, std::string_view(pair.tag), LettersView(pair.input),
                          LettersView(pair.output), pair.word_class);
    }
  }

  std::vector<int> ExampleSizes() const override {
    std::vector<int> sizes;
    for (const Sequence& each : sequences_) sizes.push_back(static_cast<int>(each.output.size()));
    return sizes;
  }

  std::uint64_t Fingerprint() const override { return fingerprint_; }

  Parameters Initialize(const at::Generator& random) const override {
    return InitializeLayers(Translator::Shapes(shape_), random);
  }

  at::Tensor Backward(const Parameters& parameters, std::span<const int> batch,
                      const at::Generator& random) const override {
    const at::Tensor loss = Loss(parameters, batch, random);
    loss.backward();
    return loss;
  }

  std::string Export(const Parameters& parameters) const override {
    TensorWriter writer;
    symbols_.Write(writer);
    writer.SetText("hidden", absl::StrCat(shape_.options.hidden));
    for (auto parameter = parameters.begin();
         const LayerShape& shape : Translator::Shapes(shape_)) {
      writer.AddFloats(shape.name, ToSpan(*parameter++));
      writer.AddFloats(shape.name + ".bias", ToSpan(*parameter++));
    }
    return writer.Finish();
  }

 private:
  at::Tensor Loss(const Parameters& parameters, std::span<const int> batch,
                  const at::Generator& random) const {
    Parameters working;
    for (const at::Tensor& parameter : parameters) {
      working.push_back(shape_.options.bfloat16 ? parameter.to(at::kBFloat16) : parameter);
    }
    std::vector<const Sequence*> texts;
    std::vector<int> classes;
    size_t longest = 0;
    for (const int index : batch) {
      const Sequence* text = texts.emplace_back(&sequences_[index]);
      classes.push_back(text->word_class);
      longest = std::max(longest, text->output.size());
    }
    std::vector<int> written;
    std::vector<int> next;
    for (size_t step = 0; step <= longest; ++step) {
      for (const Sequence* text : texts) {
        const auto at = [&](size_t i) {
          return i < text->output.size() ? text->output[i] : Sequence::kEdge;
        };
        written.push_back(step == 0 ? Sequence::kEdge : at(step - 1));
        next.push_back(step <= text->output.size() ? at(step) : -1);
      }
    }
    const auto translator = Translator::New(shape_.options.kind, working, random);
    Translator::Reading reading = translator->Read(texts);
    std::vector<at::Tensor> steps =
        TorchOps::Rows(translator->Echoes(), written).split(std::ssize(batch));
    for (at::Tensor& step : steps) step = translator->Step(step, reading);
    at::Tensor loss =
        Surprise(TorchOps::LogSoftmax(translator->Scores(at::cat(steps), written)), next);
    if (reading.classes.defined())
      loss = loss + Surprise(TorchOps::LogSoftmax(reading.classes), classes);
    return loss / static_cast<double>(batch.size());
  }

  TranslatorShape shape_;
  const Symbols& symbols_;
  std::vector<Sequence> sequences_;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace

absl::StatusOr<std::string> TrainTranslator(const TranslatorOptions& translator,
                                            std::span<const TextPair> pairs,
                                            const TrainingOptions& options) {
  ABSL_ASSIGN_OR_RETURN(const Symbols symbols, Symbols::Learn(pairs, translator.subwords));
  return Train(OutputLikelihood(translator, symbols, pairs),
               kSchedules[static_cast<size_t>(translator.kind)], options, DeviceFor(options.cuda));
}

}  // namespace wordkin
