#include "tools/workbench/weigh.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/status/status_macros.h"
#include "absl/strings/str_format.h"
#include "text/file.h"
#include "text/lines.h"
#include "text/notes.h"
#include "tools/training/train.h"

namespace wordkin {
namespace {

constexpr int kSteps = 200;
constexpr double kRate = 0.5;
constexpr double kPull = 0.5;

struct Choice {
  int rule = -1;
  double probability = 0;
  bool right = false;
};

struct Evidence {
  std::vector<std::vector<Choice>> rankings;  // Each has a right choice.
  Tally right;
};

// A pack, and gold that it has not learned from.
struct Trial {
  Project project;
  std::vector<Gold> golds;
};

// A trained pack gets its own training words right whatever the weights are. So each of those goes
// to a pack that was trained without its family.
absl::StatusOr<std::vector<Trial>> MakeTrials(const Project& project, std::span<const Gold> golds) {
  std::vector<Trial> trials = {{project, {golds.begin(), golds.end()}}};
  if (!project.sources.is_trained()) return trials;
  const Manifest& manifest = *project.manifest;
  const auto is_there = [&](const Manifest::DataFile& file) {
    return std::filesystem::exists(project.data / file.path);
  };
  if (!std::ranges::all_of(manifest.train, is_there)) {
    Tell(Note::kCaution,
         "some training files are not there (--data), so the gold is taken to be new to the pack");
    return trials;
  }
  Manifest taught = manifest;
  // `wordkin train` takes further gold files too.
  for (const Gold& gold : golds) {
    const auto is_it = [&](const Manifest::DataFile& file) {
      return std::filesystem::equivalent(project.data / file.path, gold.path);
    };
    if (std::ranges::none_of(manifest.train, is_it))
      taught.train.push_back({std::filesystem::absolute(gold.path)});
  }
  Tell(Note::kSummary, "the pack is trained, so its combiners are trained again for each fold");
  ABSL_ASSIGN_OR_RETURN(const auto folds, TrainHeldOut(taught, {.data = project.data}));
  for (const HeldOutFold& fold : folds) {
    Trial trial{project};
    trial.project.sources = project.sources.Retrained(manifest, fold.induced, fold.combiners);
    for (Gold& rest : trials[0].golds) {
      const auto own = std::ranges::stable_partition(rest.items, [&](const GoldItem& item) {
        return !fold.words.contains(Fold(*DecodeUtf8(item.input)));
      });
      trial.golds.push_back({rest.path, rest.task, {own.begin(), own.end()}});
      rest.items.erase(own.begin(), own.end());
    }
    trials.push_back(std::move(trial));
  }
  return trials;
}

absl::Status Collect(const Build& build, std::span<const Gold> golds, Evidence& evidence) {
  for (const Gold& gold : golds) {
    const auto results = build.engine.Examine(gold.task, CellsOf(gold.items),
                                              {.system = System::kFst, .lemmas = true});
    for (size_t i = 0; i < results.size(); ++i) {
      ABSL_RETURN_IF_ERROR(At(gold.PlaceOf(gold.items[i]), results[i].status()));
      std::vector<Choice> ranking;
      for (const CandidateTrace& each : *results[i]) {
        ranking.push_back(
            {each.rule, each.probability + 1e-30,
             std::ranges::count(gold.items[i].answers, AnswerText(gold.task, each.answer)) > 0});
      }
      evidence.right.Add(ranking[0].right);
      if (std::ranges::any_of(ranking, &Choice::right))
        evidence.rankings.push_back(std::move(ranking));
    }
  }
  return absl::OkStatus();
}

// With this text as the written grammar.
absl::StatusOr<Evidence> Collect(std::span<Trial> trials, const std::string& written) {
  Evidence evidence;
  for (auto& [project, golds] : trials) {
    project.sources.rules[0].text = written;
    ABSL_ASSIGN_OR_RETURN(const Build build, project.Compile());
    ABSL_RETURN_IF_ERROR(Collect(build, golds, evidence));
  }
  return evidence;
}

// What to add to the weights of the first `count` rules, by AdaGrad.
std::vector<double> Fit(const Evidence& evidence, std::span<const Rule> rules, int count) {
  std::vector<double> changes(count);
  std::vector<double> squares(count, 1e-9);
  const auto is_open = [&](const Choice& choice) {
    return choice.rule >= 0 && choice.rule < count;
  };
  for (int step = 0; step < kSteps; ++step) {
    std::vector<double> slopes;
    std::vector<double> factors;
    for (const double change : changes) {
      slopes.push_back(kPull * change);
      factors.push_back(std::exp(-change));
    }
    const auto odds = [&](const Choice& choice) {
      return choice.probability * (is_open(choice) ? factors[choice.rule] : 1);
    };
    for (const std::vector<Choice>& ranking : evidence.rankings) {
      double all = 0;
      double right = 0;
      for (const Choice& choice : ranking) {
        all += odds(choice);
        right += choice.right ? odds(choice) : 0;
      }
      for (const Choice& choice : ranking) {
        if (is_open(choice))
          slopes[choice.rule] += odds(choice) * ((choice.right ? 1 / right : 0) - 1 / all);
      }
    }
    for (int rule = 0; rule < count; ++rule) {
      squares[rule] += slopes[rule] * slopes[rule];
      changes[rule] =
          std::clamp<double>(changes[rule] - kRate * slopes[rule] / std::sqrt(squares[rule]),
                             -rules[rule].weight, kMaxWeight - rules[rule].weight);
    }
  }
  return changes;
}

std::string Rewrite(std::string_view text,
                    const std::map<int, std::pair<const Rule*, double>>& by_line) {
  std::string_view rest = StripByteOrderMark(text);
  std::string rewritten(text.substr(0, text.size() - rest.size()));
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view before = rest;
    TakeLine(rest);
    const std::string_view line = before.substr(0, before.size() - rest.size());
    const auto found = by_line.find(number);
    if (found == by_line.end()) {
      rewritten += line;
      continue;
    }
    const auto [rule, weight] = found->second;
    const int size = rule->weight_end - rule->weight_begin;
    const Letters value =
        *DecodeUtf8(absl::StrFormat("%s%g", size == 0 ? ", weight " : "", weight));
    rewritten += ToUtf8(DecodeUtf8(line)->replace(rule->weight_begin - 1, size, value));
  }
  return rewritten;
}

}  // namespace

absl::StatusOr<Weighing> Weigh(const Project& project, std::span<const Gold> golds) {
  const Source& source = project.sources.rules[0];
  ABSL_ASSIGN_OR_RETURN(const Syntax syntax, ParseGrammar(project.sources.rules));
  ABSL_ASSIGN_OR_RETURN(std::vector<Trial> trials, MakeTrials(project, golds));
  ABSL_ASSIGN_OR_RETURN(const Evidence evidence, Collect(trials, source.text));
  if (evidence.right.count == 0)
    return absl::UnavailableError("weighing needs a gold file with rows");
  const std::vector<Rule>& rules = syntax.rules;
  const auto count =
      std::ranges::count(rules, source.name, [](const Rule& rule) { return rule.place.file; });
  std::map<int, std::pair<const Rule*, double>> by_line;
  for (auto rule = rules.begin();
       const double change : Fit(evidence, rules, static_cast<int>(count))) {
    const double weight = std::abs(std::round(10 * (rule->weight + change)) / 10);
    if (std::abs(weight - rule->weight) > 0.09) by_line[rule->place.line] = {&*rule, weight};
    ++rule;
  }
  const std::string text = Rewrite(source.text, by_line);
  ABSL_ASSIGN_OR_RETURN(const Evidence after, Collect(trials, text));
  return Weighing{text, static_cast<int>(by_line.size()), evidence.right, after.right};
}

}  // namespace wordkin
