#include "hybrid/external_system.h"

#include "absl/strings/str_split.h"

namespace wordkin {

Answer AnswerFromText(Task task, std::string_view input, std::string_view text) {
  if (task == Task::kDerive) {
    return {.word = std::string(text),
            .parents = {{std::string(input)}},
            .word_class = WordClass::kDerivative};
  }
  Answer answer{.word = std::string(input), .lemma = std::string(input)};
  for (const std::string_view parent :
       absl::StrSplit(text, text == input ? '\n' : ' ', absl::SkipEmpty())) {
    answer.parents.push_back({std::string(parent)});
  }
  if (text != input) answer.word_class = ClassByParents(answer.parents.size());
  return answer;
}

}  // namespace wordkin
