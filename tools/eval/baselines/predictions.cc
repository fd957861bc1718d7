#include "tools/eval/baselines/predictions.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "text/file.h"
#include "text/table.h"
#include "tools/eval/baselines/baseline.h"

namespace wordkin {
namespace {

// Input, answer, the class or the slot, and the confidence. The rule is of no use.
using Columns = std::array<Column, 5>;
constexpr Columns kRetrieved = {
    {{"word"}, {"parents", false}, {"class", false}, {"confidence", false}, {"rule", false}}};
constexpr Columns kDerived = {
    {{"base"}, {"word", false}, {"slot"}, {"confidence", false}, {"rule", false}}};
constexpr Columns kOfParent = {{{"lemma"},
                                {"PaReNT_retrieval_best", false},
                                {"class", false},
                                {"confidence", false},
                                {"rule", false}}};

std::optional<Header> FindHeader(std::string_view text, Columns columns) {
  columns[1].required = true;
  return Header::Find(text, columns);
}

class Predictions final : public ExternalSystem {
 public:
  absl::Status Read(const std::filesystem::path& path, std::string_view text) {
    name_ = path;
    for (const Columns* columns : {&kDerived, &kRetrieved, &kOfParent}) {
      const std::optional<Header> header = FindHeader(text, *columns);
      if (!header) continue;
      const Task task = columns == &kDerived ? Task::kDerive : Task::kRetrieve;
      return ReadTable(name_, *header, *columns, [&](const Row& row) { return Add(task, row); });
    }
    return absl::InvalidArgumentError(absl::StrCat(
        path.string(), ":1: expected a trained baseline, or predictions under a header naming ",
        "word and parents, or base, slot and word"));
  }

  std::vector<Answers> Run(std::string_view /*language*/, Task task, std::span<const Cell> cells,
                           int top) const override {
    std::vector<Answers> answers;
    for (const Cell& cell : cells) {
      const auto found =
          answers_.find(std::pair(NormalizeCell(cell.base).value_or(""),
                                  absl::AsciiStrToUpper(task == Task::kDerive ? cell.slot : "")));
      if (found == answers_.end()) {
        answers.emplace_back(absl::NotFoundError(absl::StrCat(name_, " has no answer for this")));
      } else {
        answers.emplace_back(found->second)->resize(std::min<size_t>(top, found->second.size()));
      }
    }
    return answers;
  }

 private:
  absl::Status Add(Task task, const Row& row) {
    if (row[1].empty()) return absl::OkStatus();
    ABSL_ASSIGN_OR_RETURN(const std::string input, NormalizeCell(row[0]));
    ABSL_ASSIGN_OR_RETURN(const std::string text, NormalizeCell(row[1]));
    Answer answer = AnswerFromText(task, input, text);
    answer.rule = "file";
    if (task == Task::kRetrieve) {
      ABSL_ASSIGN_OR_RETURN(answer.word_class, ParseClass(row[2], input, text));
    }
    float& confidence = answer.confidence;
    if (!row[3].empty() &&
        !(absl::SimpleAtof(row[3], &confidence) && confidence >= 0 && confidence <= 1)) {
      return absl::InvalidArgumentError(absl::StrCat("'", row[3], "' is not a number from 0 to 1"));
    }
    answers_[{input, task == Task::kDerive ? absl::AsciiStrToUpper(row[2]) : ""}].push_back(answer);
    return absl::OkStatus();
  }

  std::string name_;
  absl::flat_hash_map<std::pair<std::string, std::string>, std::vector<Answer>> answers_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<const ExternalSystem>> OpenExternalSystem(
    const std::filesystem::path& path) {
  ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::OpenText(path));
  if (file.bytes().starts_with(kBaselineSeal.magic)) return OpenBaseline(path);
  auto predictions = std::make_shared<Predictions>();
  ABSL_RETURN_IF_ERROR(predictions->Read(path, file.bytes()));
  return predictions;
}

}  // namespace wordkin
