// Says why an expected answer is not the best one.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "hybrid/pack.h"
#include "tools/gold/gold.h"
#include "tools/workbench/explain.h"

namespace wordkin {
namespace {

using Reasons = std::vector<std::string>;

// Each takes what Explainer::Evidence gives for a candidate's words.
double LowestZipf(const Json& lexicon) {
  double lowest = INFINITY;
  for (const Json& word : lexicon) lowest = std::min(lowest, word["zipf"].get<double>());
  return lowest;
}

void AddMissingWords(const Json& lexicon, Reasons& reasons) {
  for (const Json& word : lexicon) {
    if (word["dictionaries"] > 0) continue;
    reasons.push_back(absl::StrCat("'", word["word"].get<std::string>(), "' is ",
                                   word["known"] == true ? "no dictionary form in" : "not in",
                                   " the word list"));
  }
}

// Takes two candidates as Explainer::Describe gives them.
Reasons Compare(const Json& mine, const Json& best, const CandidateTrace& winner,
                bool has_lexicon) {
  Reasons reasons;
  if (winner.exception)
    reasons.emplace_back("the winner is an exception, which outranks all regular forms");
  if (winner.sure && !winner.answer.core)
    reasons.emplace_back("the narrow ranker chose the winner, and did not send the word on");
  if (mine["splits_name"] == true)
    reasons.emplace_back("it splits a name into words that are none");
  if (mine["weight"].is_number() && best["weight"].is_number() && mine["weight"] > best["weight"]) {
    reasons.push_back(absl::StrFormat("its rule '%s' has weight %g, against %g for '%s'",
                                      mine["rule"].get<std::string>(), mine["weight"].get<double>(),
                                      best["weight"].get<double>(),
                                      best["rule"].get<std::string>()));
  }
  if (mine["paths"].empty() && mine["class"] != "unmotivated")
    reasons.emplace_back("no rule makes it");
  if (has_lexicon) AddMissingWords(mine["lexicon"], reasons);
  if (LowestZipf(mine["lexicon"]) < LowestZipf(best["lexicon"])) {
    reasons.push_back(absl::StrFormat("its words are rarer: Zipf %.1f against %.1f",
                                      LowestZipf(mine["lexicon"]), LowestZipf(best["lexicon"])));
  }
  if (mine["by_rules"].is_number() && best["by_rules"].is_number()) {
    reasons.push_back(absl::StrFormat("rules and lexicon give it %.3f, and the winner %.3f",
                                      mine["by_rules"].get<double>(),
                                      best["by_rules"].get<double>()));
  }
  if (mine["by_network"].is_number() && best["by_network"].is_number()) {
    reasons.push_back(absl::StrFormat("the network scores it %.1f, and the winner %.1f",
                                      mine["by_network"].get<double>(),
                                      best["by_network"].get<double>()));
  }
  return reasons;
}

// Where the closest rule leaves the way to the word.
std::string Stop(const Trace& trace, std::span<const Letters> parents, LettersView word) {
  if (trace.exception != nullptr) {
    const Letters& instead = trace.exception->word.letters;
    return absl::StrCat("its exception at ", trace.exception->place.Line(),
                        instead.empty() ? " leaves a gap" : " makes " + ToUtf8(instead));
  }
  if (trace.waived != nullptr) {
    const auto holds = [&](const Part& part) {
      return trace.waived >= part.data() && trace.waived < part.data() + part.size();
    };
    const Letters& parent =
        parents[std::ranges::find_if(trace.shape->parts, holds) - trace.shape->parts.begin()];
    return absl::StrCat("its form stops at `", trace.waived->text, "`, which does not fit '",
                        ToUtf8(parent), "'");
  }
  const auto had =
      std::ranges::find(trace.steps.rbegin(), trace.steps.rend(), word, &Trace::Step::word);
  if (had != trace.steps.rend() && had != trace.steps.rbegin()) {
    const Trace::Step& next = *std::prev(had);
    return absl::StrCat("it has the word, until the spelling '", next.spelling->name, "' (",
                        next.spelling->place.Line(), ") makes it ", ToUtf8(next.word));
  }
  const size_t shared = std::ranges::mismatch(trace.word(), word).in2 - word.begin();
  return absl::StrCat("it makes ", ToUtf8(trace.word()), ", which parts from ", ToUtf8(word),
                      shared == 0 ? " at the start"
                                  : absl::StrCat(" after '", ToUtf8(word.substr(0, shared)), "'"));
}

}  // namespace

absl::StatusOr<Json> Explainer::WhyNot(const Case& asked, std::string_view typed, System system) {
  ABSL_ASSIGN_OR_RETURN(const std::string expected,
                        NormalizeCell(absl::StrReplaceAll(typed, {{" & ", " "}})));
  const bool deriving = asked.slot >= 0;
  const GoldItem item{asked.traces[0].answer.lemma, deriving ? "slot" : ""};
  const std::vector<Letters> words = item.FoldedWords(expected);
  const bool has_lexicon = !engine_.pack().lexicon.empty();
  const auto text = [&](const CandidateTrace& each) {
    return AnswerText(deriving ? Task::kDerive : Task::kRetrieve, each.answer);
  };
  auto found = std::ranges::find(asked.traces, expected, text);
  if (found == asked.traces.end())
    found = std::ranges::find(asked.traces, words, &CandidateTrace::words);
  Json json = {
      {"answer", expected}, {"verdict", "first"}, {"rank", nullptr}, {"paths", Json::array()}};
  Reasons reasons;
  if (found != asked.traces.end()) {
    json["rank"] = found - asked.traces.begin() + 1;
    if (found != asked.traces.begin()) {
      json["verdict"] = "outranked";
      const CandidateTrace& winner = asked.traces[0];
      reasons = Compare(Describe(asked, *found), Describe(asked, winner), winner, has_lexicon);
    }
    if (text(*found) != expected) {
      reasons.push_back(absl::StrCat("it is spelt '", text(*found),
                                     "', by the word list and the rule's parts of speech"));
    }
  } else if (json["paths"] = Paths(asked, words); !json["paths"].empty()) {
    json["verdict"] = "pruned";
    Json lexicon = Json::array();
    for (const Letters& word : item.Words(expected)) lexicon.push_back(Evidence(ToUtf8(word)));
    AddMissingWords(lexicon, reasons);
    reasons.emplace_back(system == System::kNeural ? "the network alone does not read the rules"
                                                   : "heavy rules and unknown, rare or short words "
                                                     "cost more, and only the cheapest are ranked");
  } else {
    json["verdict"] = "no rule";
    const std::span parents = deriving ? std::span(&asked.folded, 1) : words;
    const LettersView word = deriving ? words[0] : asked.folded;
    if (const auto closest = tracer_ ? tracer_->Closest(parents, word, asked.slot) : std::nullopt) {
      json["paths"].push_back(DescribeTrace(*closest));
      const Rule& rule = syntax_->rules[closest->rule];
      reasons = {absl::StrCat("the closest rule is '", rule.name, "' (", rule.place.Line(), ")"),
                 Stop(*closest, parents, word)};
    } else {
      reasons = {tracer_ ? "no rule comes close"
                         : "to see the closest rule, compile the pack again with `wordkin pack`"};
    }
  }
  json["reasons"] = reasons;
  return json;
}

}  // namespace wordkin
