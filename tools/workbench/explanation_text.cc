// Lays an explanation out for a terminal.
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "tools/workbench/explain.h"

namespace wordkin {
namespace {

std::string Text(const Json& value) { return value.get<std::string>(); }
std::string Where(const Json& thing) {
  return thing["place"].is_null() ? "" : absl::StrCat(" (", Text(thing["place"]), ")");
}

std::string LexiconLine(const Json& word) {
  std::vector<std::string> facts = word["pos"];
  const int dictionaries = word["dictionaries"];
  if (word["known"] == false) return absl::StrCat(Text(word["word"]), ": not in the word list");
  facts.push_back(dictionaries > 1
                      ? absl::StrCat("in ", dictionaries, " dictionaries")
                      : (dictionaries == 1 ? "listed" : "seen, but no dictionary form"));
  if (word["zipf"] > 0) facts.push_back(absl::StrFormat("Zipf %.1f", word["zipf"].get<double>()));
  return absl::StrCat(Text(word["word"]), ": ", absl::StrJoin(facts, ", "));
}

void AppendPaths(const Json& paths, std::string& text) {
  for (const Json& path : paths) {
    absl::StrAppendFormat(&text, "   rule     %s%s, weight %g\n", Text(path["rule"]), Where(path),
                          path["weight"].get<double>());
    for (const Json& step : path["steps"]) {
      const std::string name = Text(step["name"]);
      absl::StrAppendFormat(&text, "     %s%s%s%s: %s\n", Text(step["kind"]),
                            name.empty() ? "" : " ", name, Where(step),
                            Text(step[Text(step["remark"]).empty() ? "result" : "remark"]));
    }
  }
}

void AppendCandidate(const Json& candidate, std::string& text) {
  absl::StrAppendFormat(&text, "\n%d. %s: %s, confidence %.3f%s\n", candidate["rank"].get<int>(),
                        Text(candidate["answer"]), Text(candidate["class"]),
                        candidate["confidence"].get<double>(),
                        candidate["core"] == true ? ", from the core" : "");
  std::vector<std::string> scores;
  const auto add = [&](const char* key, std::string_view name, int digits) {
    if (candidate[key].is_number())
      scores.push_back(absl::StrFormat("%s %.*f", name, digits, candidate[key].get<double>()));
  };
  add("weight", "FST weight", 1);
  add("by_rules", "rules and lexicon", 3);
  add("by_network", "network", 2);
  add("probability", candidate["sure"] == true ? "narrow ranker" : "combined", 3);
  absl::StrAppend(&text, "   scores   ", absl::StrJoin(scores, "; "), "\n");
  if (candidate["class"] == "unmotivated") return;
  for (const Json& word : candidate["lexicon"])
    absl::StrAppend(&text, "   lexicon  ", LexiconLine(word), "\n");
  if (candidate["paths"].empty())
    absl::StrAppend(&text, "   source   ", Text(candidate["rule"]), ", with no rule\n");
  AppendPaths(candidate["paths"], text);
}

void AppendExpected(const Json& expected, const Json& best, std::string& text) {
  absl::StrAppend(&text, "\nExpected ", Text(expected["answer"]), ": ");
  if (expected["verdict"] == "first") text += "it ranks first.\n";
  if (expected["verdict"] == "pruned")
    text += "a rule makes it, but it was dropped before ranking.\n";
  if (expected["verdict"] == "no rule") text += "no rule makes it.\n";
  if (expected["verdict"] == "outranked") {
    absl::StrAppend(&text, "it has rank ", expected["rank"].get<int>(), ", behind ",
                    Text(best["answer"]), " (", Text(best["class"]), ").\n");
  }
  for (const Json& reason : expected["reasons"])
    absl::StrAppend(&text, "   - ", Text(reason), "\n");
  AppendPaths(expected["paths"], text);
}

}  // namespace

std::string ExplanationText(const Json& explanation) {
  std::string text = Text(explanation["word"]);
  if (explanation.contains("slot")) absl::StrAppend(&text, " + ", Text(explanation["slot"]));
  const Json& itself = explanation["lexicon"];
  if (itself["word"] != explanation["word"])
    absl::StrAppend(&text, ", read as ", Text(itself["word"]));
  if (explanation["trained"] == false)
    text += " (untrained, so ranked by weights and word list alone)";
  absl::StrAppend(&text, "\n   lexicon  ", LexiconLine(itself), "\n");
  for (const Json& candidate : explanation["candidates"]) AppendCandidate(candidate, text);
  if (explanation.contains("expected"))
    AppendExpected(explanation["expected"], explanation["candidates"][0], text);
  return text;
}

}  // namespace wordkin
