#include "tools/eval/baselines/baseline.h"

#include <algorithm>
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "text/sections.h"
#include "text/word.h"
#include "tools/eval/baselines/most_frequent.h"
#include "tools/eval/baselines/perceptron.h"

namespace wordkin {
namespace {

// By Baseline.
constexpr int kEpochs[] = {1, 10, 20, 18};
constexpr int kHidden[] = {0, 0, 100, 256};
// A network gets more epochs where the usual ones would show it fewer examples than this.
constexpr size_t kFewestLessons = 20000;
constexpr size_t kMostEpochs = 200;

std::string TagOf(std::string_view language, std::string_view slot) {
  return absl::StrCat(language, " ", slot.empty() ? "retrieval" : absl::AsciiStrToUpper(slot));
}

TranslatorOptions::Kind TranslatorOf(Baseline kind) {
  return kind == Baseline::kGru ? TranslatorOptions::Kind::kGru : TranslatorOptions::Kind::kParent;
}

bool IsNetwork(Baseline kind) { return kind >= Baseline::kGru; }

BaselineOptions Completed(BaselineOptions options, size_t pairs) {
  if (options.hidden == 0) options.hidden = kHidden[Index(options.kind)];
  if (options.kind != Baseline::kParent) options.subwords = 0;
  if (options.training.epochs == 0) {
    options.training.epochs =
        std::max<int>(kEpochs[Index(options.kind)],
                      IsNetwork(options.kind) ? std::min(kFewestLessons / pairs, kMostEpochs) : 0);
  }
  return options;
}

std::string Describe(const BaselineOptions& options, size_t pairs) {
  std::string text = absl::StrCat(kBaselineNames[Index(options.kind)],
                                  ", wordkin " WORDKIN_VERSION ", ", pairs, " pairs");
  if (options.kind == Baseline::kFrequent) return text;
  absl::StrAppend(&text, ", seed ", options.training.seed, ", ", options.training.epochs,
                  " epochs");
  if (!IsNetwork(options.kind)) return absl::StrCat(text, ", window ", options.window);
  return absl::StrCat(text, ", width ", options.hidden, ", ", options.subwords, " subwords",
                      options.bfloat16 ? ", bfloat16" : "");
}

absl::StatusOr<std::string> TrainWeights(std::span<const TextPair> pairs,
                                         const BaselineOptions& options) {
  if (options.kind == Baseline::kFrequent) return TrainMostFrequent(pairs);
  if (options.kind == Baseline::kPerceptron) {
    return TrainPerceptron(pairs, options.window, options.training.epochs, options.training.seed);
  }
  ABSL_ASSIGN_OR_RETURN(const TorchPlugin* torch, TorchPlugin::Load());
  return torch->TrainTranslator(
      {TranslatorOf(options.kind), options.hidden, options.subwords, options.bfloat16}, pairs,
      options.training);
}

absl::StatusOr<std::unique_ptr<Rewriter>> OpenWeights(Baseline kind, std::string_view bytes) {
  if (kind == Baseline::kFrequent) return OpenMostFrequent(bytes);
  if (kind == Baseline::kPerceptron) return OpenPerceptron(bytes);
  ABSL_ASSIGN_OR_RETURN(const TorchPlugin* torch, TorchPlugin::Load());
  return torch->OpenTranslator(TranslatorOf(kind), bytes);
}

class TrainedBaseline final : public ExternalSystem {
 public:
  static absl::StatusOr<std::shared_ptr<const ExternalSystem>> Open(const WholeFile& file) {
    ABSL_ASSIGN_OR_RETURN(Seal::Content content, kBaselineSeal.Open(file));
    ABSL_ASSIGN_OR_RETURN(const std::string_view settings, TakeSection(content.body));
    ABSL_ASSIGN_OR_RETURN(const std::string_view tags, TakeSection(content.body));
    ABSL_ASSIGN_OR_RETURN(const std::string_view weights, TakeSection(content.body));
    const auto* kind = std::ranges::find(kBaselineNames, settings.substr(0, settings.find(',')));
    if (kind == kBaselineNames.end()) return absl::DataLossError("the kind of system is unknown");
    auto system = std::make_shared<TrainedBaseline>();
    system->name_ = *kind;
    system->settings_ = settings;
    system->tags_ = absl::StrSplit(tags, '\n');
    ABSL_ASSIGN_OR_RETURN(
        system->rewriter_,
        OpenWeights(static_cast<Baseline>(kind - kBaselineNames.begin()), weights));
    return system;
  }

  std::string Settings() const override { return settings_; }

  std::vector<Answers> Run(std::string_view language, Task task, std::span<const Cell> cells,
                           int top) const override {
    std::vector<Answers> answers(cells.size(), Answers(std::in_place));
    std::vector<TextPair> pairs;
    std::vector<Answers*> places;
    for (size_t i = 0; i < cells.size(); ++i) {
      const absl::StatusOr<Word> word = Word::Parse(cells[i].base);
      const std::string tag = TagOf(language, task == Task::kDerive ? cells[i].slot : "");
      if (!word.ok()) {
        answers[i] = word.status();
      } else if (!word->letters.empty() && !tags_.contains(tag)) {
        answers[i] = absl::NotFoundError(absl::StrCat("the baseline has not learned '", tag,
                                                      "', only ", absl::StrJoin(tags_, ", ")));
      } else if (!word->letters.empty()) {
        pairs.push_back({tag, word->letters});
        places.push_back(&answers[i]);
      }
    }
    const auto results = rewriter_->Rewrite(pairs, top);
    for (size_t i = 0; i < pairs.size(); ++i) {
      *places[i] = results.ok() ? Describe(task, pairs[i], (*results)[i]) : results.status();
    }
    return answers;
  }

 private:
  // A system that writes nothing is taken to leave the word as it is.
  Answers Describe(Task task, const TextPair& pair, const Rewriting& result) const {
    const std::string input = ToUtf8(pair.input);
    std::vector<Answer> answers;
    for (const auto& [output, probability] : result.guesses) {
      if (output.find_first_not_of(U' ') == Letters::npos) continue;
      answers.push_back(AnswerFromText(task, input, ToUtf8(output)));
      answers.back().confidence = probability;
    }
    if (answers.empty()) answers.push_back(AnswerFromText(task, input, input));
    for (Answer& answer : answers) answer.rule = name_;
    if (task == Task::kRetrieve && result.word_class >= 0) {
      answers[0].word_class = static_cast<WordClass>(result.word_class);
    }
    return answers;
  }

  std::string_view name_;
  std::string settings_;
  std::set<std::string> tags_;
  std::unique_ptr<Rewriter> rewriter_;
};

}  // namespace

void AddPairs(const Gold& gold, std::string_view language, std::vector<TextPair>& pairs) {
  for (const GoldItem& item : gold.items) {
    for (size_t row = 0; row < item.answers.size(); ++row) {
      pairs.push_back({TagOf(language, item.slot), *DecodeUtf8(item.input),
                       *DecodeUtf8(item.answers[row]),
                       item.slot.empty() ? static_cast<int>(item.classes[row]) : -1});
    }
  }
}

absl::StatusOr<std::string> TrainBaseline(std::span<const TextPair> pairs,
                                          const BaselineOptions& given) {
  if (pairs.empty()) return absl::InvalidArgumentError("there is nothing to learn from");
  const BaselineOptions options = Completed(given, pairs.size());
  ABSL_ASSIGN_OR_RETURN(const std::string weights, TrainWeights(pairs, options));
  std::set<std::string> tags;
  for (const TextPair& pair : pairs) tags.insert(pair.tag);
  std::string body;
  AppendSection(Describe(options, pairs.size()), body);
  AppendSection(absl::StrJoin(tags, "\n"), body);
  AppendSection(weights, body);
  return kBaselineSeal.Close(body);
}

absl::StatusOr<std::shared_ptr<const ExternalSystem>> OpenBaseline(
    const std::filesystem::path& path) {
  ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::Open(path));
  auto system = TrainedBaseline::Open(file);
  return system.ok() ? std::move(system) : kBaselineSeal.Explain(path, system.status());
}

}  // namespace wordkin
