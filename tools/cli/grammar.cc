#include "tools/cli/grammar.h"

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "fst/lexicon_compiler.h"
#include "fst/suggest.h"
#include "lookup/export.h"
#include "lookup/from_grammar.h"
#include "lookup/open.h"
#include "lookup/openfst.h"
#include "tools/cli/outputs.h"
#include "tools/workbench/adopt.h"
#include "tools/workbench/check.h"
#include "tools/workbench/core_check.h"
#include "tools/workbench/coverage.h"
#include "tools/workbench/diff.h"
#include "tools/workbench/tests.h"
#include "tools/workbench/weigh.h"

namespace wordkin {
namespace {

namespace fs = std::filesystem;

struct Work {
  Project project;
  Build build;
};

absl::StatusOr<Work> Open(const ProjectPaths& paths) {
  ABSL_ASSIGN_OR_RETURN(Project project, Project::Open(paths));
  if (!project.has_rules)
    return absl::UnavailableError("name a grammar or a pack's folder beside the gold");
  ABSL_ASSIGN_OR_RETURN(Build build, project.Compile());
  return Work{std::move(project), std::move(build)};
}

// Those of --words, or else of the lexicon.
absl::StatusOr<std::vector<ListedWord>> WordsToTry(const TrialArguments& args, const Build& build) {
  if (args.words.empty()) return CommonestWords(build.lexicon());
  ABSL_ASSIGN_OR_RETURN(const std::string bytes, CompileLexicon(args.words));
  ABSL_ASSIGN_OR_RETURN(const Lexicon lexicon, Lexicon::Parse(bytes));
  return CommonestWords(lexicon);
}

Exit ExitWith(const absl::StatusOr<bool>& clean) {
  return clean.ok() && !*clean ? kBadData : Report(clean.status());
}

absl::StatusOr<bool> Test(const ProjectPaths& args) {
  ABSL_ASSIGN_OR_RETURN(const Work work, Open(args));
  ABSL_ASSIGN_OR_RETURN(const std::vector<Gold> tests, work.project.Tests());
  ABSL_ASSIGN_OR_RETURN(const ExampleReport report, RunTests(work.build, tests));
  for (const std::string& failure : report.failures) Say(failure);
  ABSL_RETURN_IF_ERROR(
      Print(absl::StrCat(report.passed, " passed, ", report.failures.size(), " failed\n")));
  return report.failures.empty();
}

// Returns whether there are none.
absl::StatusOr<bool> PrintFindings(std::span<const std::string> findings) {
  std::string text;
  for (const std::string& finding : findings) absl::StrAppend(&text, finding, "\n");
  ABSL_RETURN_IF_ERROR(Print(
      absl::StrCat(text, findings.size(), findings.size() == 1 ? " finding\n" : " findings\n")));
  return findings.empty();
}

absl::StatusOr<bool> Check(const TrialArguments& args) {
  ABSL_ASSIGN_OR_RETURN(const Work work, Open(args));
  ABSL_ASSIGN_OR_RETURN(const std::vector<Gold> golds, work.project.Examples());
  ABSL_ASSIGN_OR_RETURN(const std::vector<ListedWord> words, WordsToTry(args, work.build));
  if (work.build.lexicon().empty()) Say("with a word list (--lexicon), more can be checked");
  ABSL_ASSIGN_OR_RETURN(
      const auto findings,
      CheckGrammar(work.build, work.build.lexicon().empty() ? std::span<const ListedWord>() : words,
                   golds));
  return PrintFindings(findings);
}

absl::StatusOr<bool> CheckTheCore(const ProjectPaths& args) {
  ABSL_ASSIGN_OR_RETURN(const Work work, Open(args));
  const fs::path& path = work.project.core;
  if (path.empty() || !work.project.named.empty())
    return absl::UnavailableError("name the folder of a pack whose pack.toml names a core");
  ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::OpenText(path));
  ABSL_ASSIGN_OR_RETURN(const CoreFile core, CoreFile::Parse(path.string(), file.bytes()));
  const auto [findings, regular] = CheckCore(core, path.string(), work.build);
  Say(absl::StrFormat("%d entries; written rules make %d of their %d links", core.entries().size(),
                      regular.hits, regular.count));
  return PrintFindings(findings);
}

absl::Status Cover(CoverageArguments args) {
  ABSL_ASSIGN_OR_RETURN(Work work, Open(args));
  if (work.build.lexicon().empty() && !args.words.empty()) {
    args.lexicon = args.words;
    ABSL_ASSIGN_OR_RETURN(work, Open(args));
  }
  if (work.build.lexicon().empty())
    return absl::UnavailableError("coverage needs a word list; name one with --words");
  ABSL_ASSIGN_OR_RETURN(const std::vector<Gold> golds, work.project.Examples());
  ABSL_ASSIGN_OR_RETURN(const std::vector<ListedWord> words, WordsToTry(args, work.build));
  ABSL_ASSIGN_OR_RETURN(const ListCoverage coverage,
                        MeasureListCoverage(work.build, words, golds, args.shortest, args.top));
  std::string text = absl::StrFormat(
      "%d of %d words are explained: %.1f%%, or %.1f%% by frequency\n", coverage.words.hits,
      coverage.words.count, 100 * coverage.words.rate(), 100 * coverage.by_frequency);
  if (coverage.gold.count > 0) {
    absl::StrAppendFormat(&text, "%d of %d gold pairs are made by a rule: %.1f%%\n",
                          coverage.gold.hits, coverage.gold.count, 100 * coverage.gold.rate());
  }
  Rows left({}, /*guesses=*/false, {"unexplained", "zipf"});
  for (const ListedWord& word : coverage.unexplained) {
    left.Add({ToUtf8(word.letters),
              absl::StrFormat("%.1f", static_cast<double>(word.frequency) / kZipfSteps)},
             "");
  }
  Rows endings({}, /*guesses=*/false, {"ending", "unexplained", "example"});
  for (const auto& [letters, count, example] : coverage.endings)
    endings.Add({letters, absl::StrCat(count), example}, "");
  return Print(absl::StrCat(text, "\n", left.Take(), "\n", endings.Take()));
}

// Where just one of the two is a folder, the other is read within it.
absl::Status Diff(const DiffArguments& args) {
  std::vector<Work> sides;
  for (const int side : {0, 1}) {
    std::vector<fs::path> paths = args.paths;
    if (fs::is_directory(paths[side]) || !fs::is_directory(paths[1 - side]))
      paths.erase(paths.begin() + 1 - side);
    ABSL_ASSIGN_OR_RETURN(Work work, Open({paths, args.lexicon, args.data}));
    sides.push_back(std::move(work));
  }
  ABSL_ASSIGN_OR_RETURN(const std::vector<Gold> golds, sides[1].project.Examples());
  ABSL_ASSIGN_OR_RETURN(const std::vector<ListedWord> words, WordsToTry(args, sides[1].build));
  const std::vector<Change> changes = Compare(sides[0].build, sides[1].build, words, golds);
  Rows rows(args.style, /*guesses=*/false, {"word", "slot", "before", "after", "rule", "gold"});
  for (const auto& [input, slot, before, after, verdict] : changes) {
    const Task task = TaskOf(slot);
    rows.Add({input, slot, AnswerText(task, before), AnswerText(task, after), after.rule, verdict},
             "");
  }
  ABSL_RETURN_IF_ERROR(Print(rows.Take()));
  Say(absl::StrFormat("%d answers change; by the gold, %d are fixed and %d broken", changes.size(),
                      std::ranges::count(changes, "fixed", &Change::verdict),
                      std::ranges::count(changes, "broken", &Change::verdict)));
  return absl::OkStatus();
}

absl::Status Induce(const InduceArguments& args) {
  ABSL_ASSIGN_OR_RETURN(Project project, Project::Open(args));
  std::erase_if(project.sources.rules, [&](const Source& source) {
    return project.manifest && source.name == project.manifest->induced;
  });
  ABSL_ASSIGN_OR_RETURN(const Build build, project.Compile());
  ABSL_ASSIGN_OR_RETURN(const std::vector<Gold> golds, project.Examples(/*to_learn=*/true));
  ABSL_ASSIGN_OR_RETURN(const std::vector<Formation> formations,
                        FormationsOf(golds, build.grammar()));
  if (formations.empty()) return absl::UnavailableError("inducing needs a gold file with pairs");
  ABSL_ASSIGN_OR_RETURN(const std::string rules,
                        SuggestRules(build.grammar(), build.lexicon(), formations, args.fewest));
  return WriteOutput(args.output,
                     absl::StrCat(project.has_rules ? "" : project.sources.rules[0].text, rules));
}

absl::Status WeighRules(const WeighArguments& args) {
  ABSL_ASSIGN_OR_RETURN(const Work work, Open(args));
  const Project& project = work.project;
  ABSL_ASSIGN_OR_RETURN(const std::vector<Gold> golds, project.Examples(/*to_learn=*/true));
  ABSL_ASSIGN_OR_RETURN(const Weighing weighing, Weigh(project, golds));
  Say(absl::StrFormat(
      "%d weights change; rules and lexicon got %.1f%% of the gold right, and now get %.1f%%",
      weighing.changed, 100 * weighing.before.rate(), 100 * weighing.after.rate()));
  const Source& written = project.sources.rules[0];
  if (args.in_place) return ReplaceFile(written.name, written.text, weighing.text);
  return WriteOutput(args.output, weighing.text);
}

absl::Status Export(const ExportArguments& args) {
  ABSL_ASSIGN_OR_RETURN(const Work work, Open(args));
  const Grammar& grammar = work.build.grammar();
  const absl::StatusOr<int> slot = args.slot.empty() ? -1 : grammar.FindSlot(args.slot);
  if (!slot.ok()) return absl::UnavailableError(slot.status().message());
  const Net net = NetOfGrammar(grammar, *slot);
  std::string bytes;
  if (args.format == Toolkit::kFar) {
    std::map<std::string, Net> nets = {
        {args.slot.empty() ? "retrieve" : grammar.slots()[*slot], net}};
    for (int each = 0; args.slot.empty() && each < std::ssize(grammar.slots()); ++each) {
      nets[grammar.slots()[each]] = NetOfGrammar(grammar, each);
    }
    bytes = WriteFar(nets);
  } else if (args.format == Toolkit::kOpenFst) {
    bytes = WriteOpenFst(net);
  } else {
    bytes = WriteAtt(net, args.format == Toolkit::kFoma ? Dialect::kFoma : Dialect::kHfst);
  }
  return WriteOutput(args.output, bytes);
}

absl::Status Import(const ImportArguments& args) {
  const std::string name = args.file;
  ABSL_ASSIGN_OR_RETURN(const Net net, ReadNet(name, args.att));
  ABSL_ASSIGN_OR_RETURN(std::string text, At(name, NetAsRules(net, args.options)));
  const Source rules{name + " as rules", std::move(text)};
  if (!args.pack.empty()) return AdoptRules(rules, args.pack);
  ABSL_ASSIGN_OR_RETURN(const std::string grammar, AsGrammar(rules, args.options.slot));
  return WriteOutput(args.output, grammar);
}

}  // namespace

Exit RunGrammarTest(const ProjectPaths& args) { return ExitWith(Test(args)); }
Exit RunGrammarCheck(const TrialArguments& args) { return ExitWith(Check(args)); }
Exit RunGrammarCore(const ProjectPaths& args) { return ExitWith(CheckTheCore(args)); }
Exit RunGrammarCoverage(const CoverageArguments& args) { return Report(Cover(args)); }
Exit RunGrammarDiff(const DiffArguments& args) { return Report(Diff(args)); }
Exit RunGrammarInduce(const InduceArguments& args) { return Report(Induce(args)); }
Exit RunGrammarWeigh(const WeighArguments& args) { return Report(WeighRules(args)); }
Exit RunGrammarExport(const ExportArguments& args) { return Report(Export(args)); }
Exit RunGrammarImport(const ImportArguments& args) { return Report(Import(args)); }

}  // namespace wordkin
