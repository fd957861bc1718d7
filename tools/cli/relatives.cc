#include "tools/cli/relatives.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "hybrid/pack.h"
#include "relations/derinet.h"
#include "relations/drawing.h"
#include "relations/family.h"
#include "relations/paradigm.h"
#include "tools/cli/input.h"
#include "tools/cli/outputs.h"

namespace wordkin {
namespace {

// Lines that follow each other in one language.
struct Batch {
  const Polyglot::Language* language = nullptr;
  std::vector<std::string> lemmas;
  std::vector<size_t> lines;  // For Input::Reject.
};

absl::Status ReadLemmas(const Polyglot& polyglot, const EngineArguments& args, Input& input,
                        absl::FunctionRef<absl::Status(Batch&)> take) {
  return input.Read([&](std::span<const std::string_view> lines) -> absl::Status {
    std::vector<Batch> batches;
    for (size_t i = 0; i < lines.size(); ++i) {
      const Polyglot::Language& language = polyglot.Guess({lines[i]});
      absl::StatusOr<std::string> lemma = language.engine.Lemmatize(lines[i], args.options);
      if (!lemma.ok()) input.Reject(i, lemma.status());
      if (!lemma.ok() || lemma->empty()) continue;
      if (batches.empty() || batches.back().language != &language) batches.push_back({&language});
      batches.back().lemmas.push_back(*std::move(lemma));
      batches.back().lines.push_back(i);
    }
    for (Batch& batch : batches) ABSL_RETURN_IF_ERROR(take(batch));
    return absl::OkStatus();
  });
}

Json ToJsonLine(const std::string& base, std::span<const ParadigmCell> paradigm) {
  Json cells = Json::array();
  for (const auto& [slot, standing, answer] : paradigm) {
    const auto unless_gap = [&](const auto& value) {
      return standing == Standing::kGap ? Json() : Json(value);
    };
    cells.push_back({{"slot", slot},
                     {"word", unless_gap(answer.word)},
                     {"status", kStandingNames[Index(standing)]},
                     {"rule", unless_gap(answer.rule)},
                     {"confidence", unless_gap(Rounded(answer.confidence))}});
  }
  return {{"base", base}, {"cells", std::move(cells)}};
}

void AddParadigm(const std::string& base, std::span<const ParadigmCell> paradigm, Format format,
                 std::string_view code, Rows& rows) {
  if (format == Format::kJsonl) return rows.AddJson(ToJsonLine(base, paradigm), code);
  // For people, the signs that linguists know.
  constexpr std::string_view kSigns[] = {"", "*", "—"};
  for (const auto& [slot, standing, answer] : paradigm) {
    rows.Add({base, slot,
              absl::StrCat(format == Format::kTable ? kSigns[Index(standing)] : "", answer.word),
              kStandingNames[Index(standing)], answer.rule,
              standing == Standing::kGap ? "" : FormatConfidence(answer.confidence)},
             code);
  }
}

}  // namespace

Exit RunParadigm(const Polyglot& polyglot, const RowArguments& args) {
  Input input(args.words);
  Rows rows = args.MakeRows({"base", "slot", "word", "status", "rule", "confidence"});
  return input.Finish(ReadLemmas(polyglot, args, input, [&](const Batch& batch) {
    const auto paradigms = MakeParadigms(batch.language->engine, batch.lemmas, args.options);
    for (size_t i = 0; i < paradigms.size(); ++i) {
      AddParadigm(batch.lemmas[i], paradigms[i], args.style.format, batch.language->code, rows);
    }
    return Print(rows.Take());
  }));
}

Exit RunTree(const Polyglot& polyglot, const TreeArguments& args) {
  Input input(args.words);
  Picture picture;
  absl::Status status = ReadLemmas(polyglot, args, input, [&](const Batch& batch) {
    const Genealogy genealogy(batch.language->engine, batch.lemmas, args.options);
    std::string text;
    for (size_t i = 0; i < batch.lemmas.size(); ++i) {
      const absl::StatusOr<Tree> tree = genealogy.Tree(genealogy.IndexOf(batch.lemmas[i]));
      if (!tree.ok()) {
        input.Reject(batch.lines[i], tree.status());
      } else if (args.drawing == Drawing::kText) {
        text += TreeAsText(genealogy, *tree);
      } else if (args.drawing == Drawing::kJson) {
        text += TreeAsJson(genealogy, *tree);
      } else {
        picture.Add(genealogy, *tree);
      }
    }
    return Print(text);
  });
  if (status.ok() && args.drawing == Drawing::kDot) status = Print(picture.Dot());
  if (status.ok() && args.drawing == Drawing::kSvg) status = Print(picture.Svg());
  return input.Finish(status);
}

Exit RunFamily(const Polyglot& polyglot, const RowArguments& args) {
  Input input(args.words);
  Rows rows = args.MakeRows({"word", "parents", "class", "rule", "confidence", "root"});
  std::map<std::string, Families> by_language;
  return input.Finish(ReadLemmas(polyglot, args, input, [&](const Batch& batch) {
    const auto& [code, engine] = *batch.language;
    const Families& families = by_language.try_emplace(code, engine, args.options).first->second;
    for (const std::string& lemma : batch.lemmas) {
      const std::vector<Answer> family = families.Of(lemma);
      if (args.style.format == Format::kJsonl) {
        Json members = Json::array();
        for (const Answer& member : family) members.push_back(ToJson(member));
        rows.AddJson({{"word", lemma}, {"root", family[0].word}, {"members", std::move(members)}},
                     code);
        continue;
      }
      for (const Answer& member : family) {
        rows.Add({member.word, AnswerText(Task::kRetrieve, member),
                  kClassNames[Index(member.word_class)], RuleCell(member, args.style.format),
                  FormatConfidence(member.confidence), family[0].word},
                 code);
      }
    }
    return Print(rows.Take());
  }));
}

Exit RunNetwork(const Polyglot& polyglot, const NetworkArguments& args) {
  if (polyglot.languages().size() > 1) {
    return Report(absl::InvalidArgumentError("a network has one language: name it with --lang"),
                  kBadUsage);
  }
  if (const absl::Status status = CheckOutput(args.output); !status.ok()) return Report(status);
  const Engine& engine = polyglot.languages()[0].engine;
  if (args.whole_core) {
    if (!engine.UsesCore(args.options))
      return Report(
          absl::UnavailableError("--core needs a pack with a core, and a system that asks it"));
    const std::vector<LexemeName> names = NamesInCore(engine.pack().core);
    return Report(
        WriteOutput(args.output, WriteDeriNet({engine, names, args.options}, names.size())));
  }
  Input input({}, args.file, args.output);
  std::vector<std::string> lemmas;
  const absl::Status status = ReadLemmas(polyglot, args, input, [&](Batch& batch) {
    std::ranges::move(batch.lemmas, std::back_inserter(lemmas));
    return absl::OkStatus();
  });
  if (!status.ok()) return input.Finish(status);
  std::ranges::sort(lemmas);
  lemmas.erase(std::ranges::unique(lemmas).begin(), lemmas.end());
  const std::string text = WriteDeriNet(Genealogy(engine, lemmas, args.options), lemmas.size());
  return input.Finish(WriteOutput(args.output, text));
}

}  // namespace wordkin
