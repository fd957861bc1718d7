// `parent`: the command line of PaReNT.
#include <chrono>
#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "corpus/parent_columns.h"
#include "tools/cli/annotate.h"
#include "tools/cli/outputs.h"

namespace wordkin {
namespace {

// The classes' probabilities rest on at least this many answers.
constexpr int kAnswers = 10;

std::string Describe(std::string_view word, std::span<const Answer> answers, int candidates,
                     double seconds) {
  const Answer& best = answers[0];
  std::string word_class(kClassNames[Index(best.word_class)]);
  word_class[0] = absl::ascii_toupper(word_class[0]);
  const auto name = [](std::string* out, const Parent& parent) { *out += parent.word; };
  return absl::StrFormat(
      "%s <- %s\nPredicted class: %s, Certainty: %.4f%%\nTime taken to retrieve parents: %.4f "
      "seconds.\n"
      "Beam search candidates: %s\nBest beam search candidate: %s\n\n",
      word, absl::StrJoin(best.parents, ", ", name), word_class,
      100 * ClassShares(answers)[Index(best.word_class)], seconds,
      CandidateList(answers, candidates), AnswerText(Task::kRetrieve, best));
}

Exit Converse(const TokenAnalyzer& analyzer, int candidates) {
  Say("type a word and perhaps its language, as in 'waterfall en'; Q ends");
  for (std::string line; Print("Word: ").ok() && std::getline(std::cin, line);) {
    const std::vector<std::string_view> words =
        absl::StrSplit(line, absl::ByAsciiWhitespace(), absl::SkipEmpty());
    if (words.size() == 1 && words[0] == "Q") break;
    if (words.size() > 2) Say("expected one word, and perhaps its language");
    if (words.empty() || words.size() > 2) continue;
    const auto start = std::chrono::steady_clock::now();
    const Answers answers =
        analyzer.Run({{{{}, words[0], words.size() > 1 ? words[1] : "", Token::Role::kEntry}}})[0];
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    if (!answers.ok() || answers->empty()) {
      Say(answers.ok() ? "that is no word" : answers.status().message());
    } else if (Report(Print(Describe(words[0], *answers, candidates, time.count()))) != kDone) {
      return kBadData;
    }
  }
  return kDone;
}

}  // namespace

Exit RunParent(const Polyglot& polyglot, const ParentArguments& args) {
  CorpusArguments own = args;
  const int candidates = args.format.candidates;
  own.options.top = std::max(kAnswers, candidates);
  own.format.kind = FormatOptions::Kind::kParent;
  return args.interactive ? Converse(TokenAnalyzer(polyglot, own.options), candidates)
                          : RunAnnotate(polyglot, own);
}

}  // namespace wordkin
