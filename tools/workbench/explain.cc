#include "tools/workbench/explain.h"

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>
#include <set>

#include "absl/status/status_macros.h"
#include "hybrid/pack.h"
#include "hybrid/pipeline/casing.h"

namespace wordkin {
namespace {

Json RoundedOrNull(std::optional<float> value) { return value ? Json(Rounded(*value)) : Json(); }

}  // namespace

absl::StatusOr<Explainer> Explainer::Create(const Engine& engine,
                                            std::shared_ptr<const Syntax> syntax) {
  Explainer explainer(engine);
  if (!syntax) {
    ABSL_ASSIGN_OR_RETURN(const std::vector<Source> sources, engine.pack().Sources());
    if (sources.empty()) return explainer;
    ABSL_ASSIGN_OR_RETURN(Syntax parsed, ParseGrammar(sources));
    syntax = std::make_shared<Syntax>(std::move(parsed));
  }
  if (syntax->rules.size() != engine.pack().grammar.rules().size()) {
    return absl::DataLossError("the pack's grammar and its text disagree; build it again");
  }
  ABSL_ASSIGN_OR_RETURN(explainer.tracer_, Tracer::Create(*syntax));
  explainer.syntax_ = std::move(syntax);
  return explainer;
}

Json Explainer::Evidence(std::string_view text) const {
  const Lexicon& lexicon = engine_.pack().lexicon;
  const Letters letters = DecodeUtf8(text).value_or(U" ");
  const Entry* entry = lexicon.Find(Fold(letters));
  const Form* form = FormWithInitial(lexicon, entry, IsUpper(letters[0]));
  return {{"word", text},
          {"known", entry != nullptr},
          {"dictionaries", form == nullptr ? 0 : std::popcount(form->lists)},
          {"zipf", entry == nullptr ? 0 : static_cast<double>(entry->frequency) / kZipfSteps},
          {"pos", PosNames(form == nullptr ? 0 : form->pos)}};
}

Json Explainer::DescribeTrace(const Trace& trace) const {
  const Rule& rule = syntax_->rules[trace.rule];
  Json steps = Json::array();
  for (const Trace::Step& step : trace.steps) {
    Json& json = steps.emplace_back();
    if (step.spelling != nullptr) {
      json = {{"kind", "spelling"},
              {"name", step.spelling->name},
              {"place", step.spelling->place.Line()}};
    } else if (trace.shape != nullptr) {
      json = {{"kind", "form"}, {"name", trace.shape->text}, {"place", trace.shape->place.Line()}};
    } else {
      const bool exception = trace.exception != nullptr;
      json = {{"kind", exception ? "exception" : "paths"},
              {"name", ""},
              {"place", (exception ? trace.exception->place : rule.place).Line()}};
    }
    json["result"] = step.marked;
    json["remark"] = "";
    if (step.spelling != nullptr && !step.changed) {
      json["remark"] =
          step.skipped
              ? "left out"
              : (step.at_seam ? "no change, as its context has no + for the seam" : "no change");
    }
  }
  return {{"rule", rule.name},
          {"place", rule.place.Line()},
          {"weight", Rounded(rule.weight)},
          {"steps", std::move(steps)}};
}

Json Explainer::Paths(const Case& asked, std::span<const Letters> words) {
  std::set<std::pair<float, int>> rules;
  for (const Lattice::Path& path : lattice_.paths()) {
    if (lattice_.Writes(path, words)) rules.emplace(path.weight, path.rule);
  }
  const bool deriving = asked.slot >= 0;
  Json paths = Json::array();
  for (const auto& [weight, rule] : rules) {
    const size_t before = paths.size();
    for (const Trace& trace :
         tracer_ ? tracer_->Apply(rule, deriving ? std::span(&asked.folded, 1) : words)
                 : std::vector<Trace>()) {
      if (trace.word() == (deriving ? words[0] : asked.folded))
        paths.push_back(DescribeTrace(trace));
    }
    if (paths.size() == before) {
      paths.push_back({{"rule", engine_.pack().grammar.RuleName(rule)},
                       {"place", nullptr},
                       {"steps", Json::array()}});
    }
    for (size_t i = before; i < paths.size(); ++i) paths[i]["weight"] = Rounded(weight);
  }
  return paths;
}

Json Explainer::Describe(const Case& asked, const CandidateTrace& trace) {
  const Answer& answer = trace.answer;
  Json json = {{"rank", &trace - asked.traces.data() + 1},
               {"answer", AnswerText(asked.slot < 0 ? Task::kRetrieve : Task::kDerive, answer)}};
  json.update(ToJson(answer));
  json["weight"] = trace.rule < 0 ? Json() : Json(Rounded(trace.weight));
  json["by_rules"] = RoundedOrNull(trace.by_rules);
  json["by_network"] = RoundedOrNull(trace.by_network);
  json["probability"] = Rounded(trace.probability);
  json["sure"] = trace.sure;
  json["splits_name"] = trace.splits_name;
  Json& lexicon = json["lexicon"] = Json::array();
  for (const Parent& parent : answer.parents)
    lexicon.push_back(Evidence(asked.slot < 0 ? parent.word : answer.word));
  json["paths"] =
      answer.word_class == WordClass::kUnmotivated ? Json::array() : Paths(asked, trace.words);
  return json;
}

absl::StatusOr<Json> Explainer::Explain(const Cell& cell, const Options& options,
                                        std::string_view expected) {
  const Pack& pack = engine_.pack();
  const Task task = TaskOf(cell.slot);
  Case asked;
  ABSL_ASSIGN_OR_RETURN(asked.traces, std::move(engine_.Examine(task, {&cell, 1}, options)[0]));
  if (asked.traces.empty()) return absl::InvalidArgumentError("the word is empty");
  const Answer& best = asked.traces[0].answer;
  const std::string analysed = task == Task::kDerive ? best.parents[0].word : best.lemma;
  asked.folded = Fold(*DecodeUtf8(analysed));
  Json json = {{"word", cell.base}};
  if (task == Task::kDerive) {
    asked.slot = *pack.grammar.FindSlot(cell.slot);
    json["slot"] = pack.grammar.slots()[asked.slot];
    ABSL_RETURN_IF_ERROR(lattice_.Derive(pack.grammar, pack.lexicon, asked.folded, asked.slot));
  } else if (!lattice_.Retrieve(pack.grammar, pack.lexicon, asked.folded, Lattice::Pruning::kNone)
                  .ok()) {
    // A very long word has too many paths for that.
    ABSL_RETURN_IF_ERROR(lattice_.Retrieve(pack.grammar, pack.lexicon, asked.folded,
                                           Lattice::Pruning::kWildGuesses));
  }
  json["system"] = kSystemNames[Index(options.system)];
  json["trained"] = pack.combiners[Index(task)].has_value();
  json["lexicon"] = Evidence(analysed);
  Json& candidates = json["candidates"] = Json::array();
  for (const CandidateTrace& trace : asked.traces) candidates.push_back(Describe(asked, trace));
  if (!expected.empty()) {
    ABSL_ASSIGN_OR_RETURN(Json why_not, WhyNot(asked, expected, options.system));
    json["expected"] = std::move(why_not);
  }
  return json;
}

}  // namespace wordkin
