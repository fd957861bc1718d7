// The results of a study as JSON.
#include <cmath>
#include <nlohmann/json.hpp>

#include "tools/eval/report.h"

namespace wordkin {
namespace {

Json ToJson(const Figures& figures) {
  Json json = Json::object();
  for (const Figure& figure : figures) {
    Json& entry = json[figure.section][figure.name] = wordkin::ToJson(figure.series);
    if (figure.items > 0 && !entry.is_null()) entry["inputs"] = std::lround(figure.items);
  }
  return json;
}

Json ToJson(std::span<const SystemResult> systems, std::span<const Comparison> comparisons) {
  Json list = Json::array();
  for (const SystemResult& system : systems) {
    Json& json = list.emplace_back(Json{{"name", system.name}, {"runs", system.accuracies}});
    json.update(ToJson(system.figures));
    if (list.size() == 1) continue;
    const Comparison& comparison = comparisons[list.size() - 2];
    json["against"] = {{"system", systems[0].name},
                       {"its_lead", wordkin::ToJson(comparison.lead)},
                       {"its_errors", wordkin::ToJson(comparison.errors)},
                       {"p", comparison.p}};
  }
  return list;
}

Json ToJson(const TestResult& result) {
  const TestSet& test_set = result.test_set;
  Json json = {{"name", result.test->name},
               {"group", result.test->group},
               {"note", result.test->note},
               {"task", kTaskNames[Index(test_set.gold.task)]},
               {"inputs", test_set.gold.items.size()},
               {"families", test_set.bootstrap.families()},
               {"lemmas", result.test->options.lemmas},
               {"min_confidence", result.test->options.min_confidence.value_or(0)},
               {"overlap", test_set.overlap ? wordkin::ToJson(*test_set.overlap) : Json()}};
  for (const auto& [role, path, checksum, details] : result.files) {
    json["files"].push_back(
        {{"role", role}, {"path", path}, {"xxh3", checksum}, {"details", details}});
  }
  json.update(ToJson(result.oracle));
  json["systems"] = ToJson(result.systems, result.comparisons);
  json["ablations"] = ToJson(result.ablations, result.ablation_comparisons);
  json["curve"] = Json::array();
  for (const auto& [system, examples, accuracy] : result.curve) {
    json["curve"].push_back(
        {{"system", system}, {"examples", examples}, {"accuracy", wordkin::ToJson(accuracy)}});
  }
  return json;
}

}  // namespace

Json ToJson(const Series& series) {
  const auto [value, low, high] = Interval::Of(series);
  return std::isfinite(value) ? Json{{"value", value}, {"low", low}, {"high", high}} : Json();
}

Json ToJson(const Overlap& overlap) {
  return {{"same_input", overlap.inputs.hits},
          {"same_answer", overlap.answers.hits},
          {"same_family", overlap.families.hits}};
}

Json ResultsAsJson(const Study& study, std::span<const TestResult> results, std::uint64_t seed) {
  Json json = {{"title", study.title},
               {"note", study.note},
               {"method",
                {{"wordkin", WORDKIN_VERSION},
                 {"compiler", __VERSION__},
                 {"seed", seed},
                 {"resamples", kResamples},
                 {"shuffles", kShuffles}}}};
  for (const TestResult& result : results) json["tests"].push_back(ToJson(result));
  return json;
}

}  // namespace wordkin
