// The commands under `grammar`.
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tools/cli/rows.h"
#include "fst/lexicon_compiler.h"
#include "fst/suggest.h"
#include "lookup/export.h"
#include "lookup/from_grammar.h"
#include "lookup/open.h"
#include "lookup/openfst.h"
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

absl::StatusOr<Work> Open(const Flags& flags, const std::vector<fs::path>& paths) {
  ABSL_ASSIGN_OR_RETURN(Project project, Project::Open({paths, flags.lexicon, flags.data}));
  if (!project.has_rules)
    return absl::UnavailableError("name a grammar or a pack's folder beside the gold");
  ABSL_ASSIGN_OR_RETURN(Build build, project.Compile());
  return Work{std::move(project), std::move(build)};
}

// Those of --words, or else of the lexicon.
absl::StatusOr<std::vector<ListedWord>> WordsToTry(const Flags& flags, const Build& build) {
  if (flags.grammar.words.empty()) return CommonestWords(build.lexicon());
  ABSL_ASSIGN_OR_RETURN(const std::string bytes, CompileLexicon(flags.grammar.words));
  ABSL_ASSIGN_OR_RETURN(const Lexicon lexicon, Lexicon::Parse(bytes));
  return CommonestWords(lexicon);
}

Exit ExitWith(const absl::StatusOr<bool>& clean) {
  return clean.ok() && !*clean ? kBadData : Report(clean.status());
}

absl::StatusOr<bool> Test(const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(const Work work, Open(flags, flags.files));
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

absl::StatusOr<bool> Check(const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(const Work work, Open(flags, flags.files));
  ABSL_ASSIGN_OR_RETURN(const std::vector<Gold> golds, work.project.Examples());
  ABSL_ASSIGN_OR_RETURN(const std::vector<ListedWord> words, WordsToTry(flags, work.build));
  if (work.build.lexicon().empty()) Say("with a word list (--lexicon), more can be checked");
  ABSL_ASSIGN_OR_RETURN(
      const auto findings,
      CheckGrammar(work.build, work.build.lexicon().empty() ? std::span<const ListedWord>() : words,
                   golds));
  return PrintFindings(findings);
}

absl::StatusOr<bool> CheckTheCore(const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(const Work work, Open(flags, flags.files));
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

absl::Status Cover(Flags flags) {
  ABSL_ASSIGN_OR_RETURN(Work work, Open(flags, flags.files));
  if (work.build.lexicon().empty() && !flags.grammar.words.empty()) {
    flags.lexicon = flags.grammar.words;
    ABSL_ASSIGN_OR_RETURN(work, Open(flags, flags.files));
  }
  if (work.build.lexicon().empty())
    return absl::UnavailableError("coverage needs a word list; name one with --words");
  ABSL_ASSIGN_OR_RETURN(const std::vector<Gold> golds, work.project.Examples());
  ABSL_ASSIGN_OR_RETURN(const std::vector<ListedWord> words, WordsToTry(flags, work.build));
  ABSL_ASSIGN_OR_RETURN(
      const ListCoverage coverage,
      MeasureListCoverage(work.build, words, golds, flags.grammar.shortest, flags.grammar.top));
  std::string text = absl::StrFormat(
      "%d of %d words are explained: %.1f%%, or %.1f%% by frequency\n", coverage.words.hits,
      coverage.words.count, 100 * coverage.words.rate(), 100 * coverage.by_frequency);
  if (coverage.gold.count > 0) {
    absl::StrAppendFormat(&text, "%d of %d gold pairs are made by a rule: %.1f%%\n",
                          coverage.gold.hits, coverage.gold.count, 100 * coverage.gold.rate());
  }
  Rows left(flags, {"unexplained", "zipf"});
  for (const ListedWord& word : coverage.unexplained) {
    left.Add({ToUtf8(word.letters),
              absl::StrFormat("%.1f", static_cast<double>(word.frequency) / kZipfSteps)},
             "");
  }
  Rows endings(flags, {"ending", "unexplained", "example"});
  for (const auto& [letters, count, example] : coverage.endings)
    endings.Add({letters, absl::StrCat(count), example}, "");
  return Print(absl::StrCat(text, "\n", left.Take(), "\n", endings.Take()));
}

// Where just one of the two is a folder, the other is read within it.
absl::Status Diff(const Flags& flags) {
  std::vector<Work> sides;
  for (const int side : {0, 1}) {
    std::vector<fs::path> paths = flags.files;
    if (fs::is_directory(paths[side]) || !fs::is_directory(paths[1 - side]))
      paths.erase(paths.begin() + 1 - side);
    ABSL_ASSIGN_OR_RETURN(Work work, Open(flags, paths));
    sides.push_back(std::move(work));
  }
  ABSL_ASSIGN_OR_RETURN(const std::vector<Gold> golds, sides[1].project.Examples());
  ABSL_ASSIGN_OR_RETURN(const std::vector<ListedWord> words, WordsToTry(flags, sides[1].build));
  const std::vector<Change> changes = Compare(sides[0].build, sides[1].build, words, golds);
  Rows rows(flags, {"word", "slot", "before", "after", "rule", "gold"});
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

absl::Status Induce(const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(Project project, Project::Open({flags.files, flags.lexicon, flags.data}));
  std::erase_if(project.sources.rules, [&](const Source& source) {
    return project.manifest && source.name == project.manifest->induced;
  });
  ABSL_ASSIGN_OR_RETURN(const Build build, project.Compile());
  ABSL_ASSIGN_OR_RETURN(const std::vector<Gold> golds, project.Examples(/*to_learn=*/true));
  ABSL_ASSIGN_OR_RETURN(const std::vector<Formation> formations,
                        FormationsOf(golds, build.grammar()));
  if (formations.empty()) return absl::UnavailableError("inducing needs a gold file with pairs");
  ABSL_ASSIGN_OR_RETURN(const std::string rules, SuggestRules(build.grammar(), build.lexicon(),
                                                              formations, flags.grammar.fewest));
  return WriteOutput(flags.output,
                     absl::StrCat(project.has_rules ? "" : project.sources.rules[0].text, rules));
}

absl::Status WeighRules(const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(const Work work, Open(flags, flags.files));
  const Project& project = work.project;
  ABSL_ASSIGN_OR_RETURN(const std::vector<Gold> golds, project.Examples(/*to_learn=*/true));
  ABSL_ASSIGN_OR_RETURN(const Weighing weighing, Weigh(project, golds));
  Say(absl::StrFormat(
      "%d weights change; rules and lexicon got %.1f%% of the gold right, and now get %.1f%%",
      weighing.changed, 100 * weighing.before.rate(), 100 * weighing.after.rate()));
  const Source& written = project.sources.rules[0];
  if (flags.grammar.in_place) return ReplaceFile(written.name, written.text, weighing.text);
  return WriteOutput(flags.output, weighing.text);
}

absl::Status Export(const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(const Work work, Open(flags, flags.files));
  const Grammar& grammar = work.build.grammar();
  const absl::StatusOr<int> slot = flags.slot.empty() ? -1 : grammar.FindSlot(flags.slot);
  if (!slot.ok()) return absl::UnavailableError(slot.status().message());
  const Net net = NetOfGrammar(grammar, *slot);
  std::string bytes;
  if (flags.grammar.format == Toolkit::kFar) {
    std::map<std::string, Net> nets = {
        {flags.slot.empty() ? "retrieve" : grammar.slots()[*slot], net}};
    for (int each = 0; flags.slot.empty() && each < std::ssize(grammar.slots()); ++each) {
      nets[grammar.slots()[each]] = NetOfGrammar(grammar, each);
    }
    bytes = WriteFar(nets);
  } else if (flags.grammar.format == Toolkit::kOpenFst) {
    bytes = WriteOpenFst(net);
  } else {
    bytes = WriteAtt(net, flags.grammar.format == Toolkit::kFoma ? Dialect::kFoma : Dialect::kHfst);
  }
  return WriteOutput(flags.output, bytes);
}

absl::Status Import(const Flags& flags) {
  ImportOptions options = flags.grammar.import;
  options.slot = flags.slot;
  const std::string name = flags.lookup.file;
  ABSL_ASSIGN_OR_RETURN(const Net net, ReadNet(name, flags.lookup.att));
  ABSL_ASSIGN_OR_RETURN(std::string text, At(name, NetAsRules(net, options)));
  const Source rules{name + " as rules", std::move(text)};
  if (!flags.pack.empty()) return AdoptRules(rules, flags.pack);
  ABSL_ASSIGN_OR_RETURN(const std::string grammar, AsGrammar(rules, flags.slot));
  return WriteOutput(flags.output, grammar);
}

}  // namespace

Exit RunGrammarTest(const Flags& flags) { return ExitWith(Test(flags)); }
Exit RunGrammarCheck(const Flags& flags) { return ExitWith(Check(flags)); }
Exit RunGrammarCore(const Flags& flags) { return ExitWith(CheckTheCore(flags)); }
Exit RunGrammarCoverage(const Flags& flags) { return Report(Cover(flags)); }
Exit RunGrammarDiff(const Flags& flags) { return Report(Diff(flags)); }
Exit RunGrammarInduce(const Flags& flags) { return Report(Induce(flags)); }
Exit RunGrammarWeigh(const Flags& flags) { return Report(WeighRules(flags)); }
Exit RunGrammarExport(const Flags& flags) { return Report(Export(flags)); }
Exit RunGrammarImport(const Flags& flags) { return Report(Import(flags)); }

}  // namespace wordkin
