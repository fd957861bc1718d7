#include "tools/cli/annotate.h"

#include <csignal>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "corpus/files.h"
#include "corpus/journal.h"
#include "corpus/statistics.h"
#include "hybrid/pack.h"
#include "text/read_log.h"
#include "text/table.h"
#include "tools/cli/outputs.h"
#include "tools/cli/progress.h"

namespace wordkin {
namespace {

// Of malformed lines that pass through.
constexpr size_t kMaxWarnings = 20;

// A run over corpus files, with its messages.
class CorpusRun {
 public:
  CorpusRun(const Polyglot& polyglot, const CorpusArguments& args, CorpusFiles list)
      : args_(args),
        list_(std::move(list)),
        analyzer_(polyglot, args.options,
                  [&args](const std::string& code) { return OpenFurther(args, code); }),
        pass_(analyzer_, Options()) {}

  absl::Status Annotate() {
    if (list_.apart) return AnnotateApart();
    bar_.Expect(list_.files);
    std::vector<std::filesystem::path> inputs;
    for (const auto& file : list_.files) inputs.push_back(file.input);
    return AnnotateInto(args_.output, inputs);
  }

  absl::Status Count(const StatsArguments& own) {
    bar_.Expect(list_.files);
    TypeCounts counts;
    for (const auto& file : list_.files) ABSL_RETURN_IF_ERROR(pass_.Count(file.input, counts));
    bar_.Clear();
    const Statistics statistics =
        Statistics::Of(counts, analyzer_.polyglot().languages()[0].engine, args_.options,
                       own.by_family || !own.page.empty() ? own.families : 0);
    if (!own.page.empty()) {
      const std::filesystem::path first = args_.files.empty() ? "standard input" : args_.files[0];
      const std::string title =
          absl::StrCat((first.has_filename() ? first : first.parent_path()).filename().string(),
                       args_.files.size() > 1 ? " and other files" : "");
      ABSL_RETURN_IF_ERROR(WriteOutput(own.page, statistics.Page(title)));
    }
    return WriteOutput(args_.output,
                       WriteTable(own.by_family ? statistics.FamilyTable() : statistics.RuleTable(),
                                  args_.output));
  }

  Exit Finish(const absl::Status& status) {
    bar_.Clear();
    if (list_.skipped > 0) Say(absl::StrCat("files of another format, skipped: ", list_.skipped));
    if (pass_.progress().malformed > 0)
      Say(absl::StrCat("malformed lines, passed through: ", pass_.progress().malformed));
    if (pass_.progress().past_limits > 0) {
      Say(absl::StrCat("tokens left alone for a limit or a control character: ",
                       pass_.progress().past_limits));
    }
    return Report(status);
  }

 private:
  PassOptions Options() {
    return {.format = args_.format,
            .keep_going = args_.keep_going,
            .cache = args_.engine.cache,
            .threads = args_.engine.threads,
            .progress = [this](const auto& progress) { bar_.Show(progress); },
            .warn =
                [this](const absl::Status& status, const auto& progress) {
                  if (progress.malformed > kMaxWarnings) return;
                  bar_.Clear();
                  Say(status.message());
                }};
  }

  // All that decides an output, beside its input.
  std::string Settings() const {
    const FormatOptions& format = args_.format;
    std::string packs;
    for (const Polyglot::Language& language : analyzer_.polyglot().languages()) {
      absl::StrAppend(&packs, language.code, language.engine.pack().checksum);
    }
    const std::tuple settings(WORDKIN_VERSION, packs, Fingerprint(args_.engine.known),
                              Index(args_.options.system), args_.options.lemmas, args_.options.core,
                              args_.options.narrow, args_.options.min_confidence.value_or(0),
                              Index(args_.engine.device), Index(args_.engine.backend),
                              format.kind ? Index(*format.kind) : SIZE_MAX, format.word_column,
                              format.lemma_column, format.pos_column, format.no_header,
                              format.lderiv);
    return absl::StrJoin(settings, "\n");
  }

  absl::Status AnnotateInto(const std::filesystem::path& path,
                            std::span<const std::filesystem::path> inputs) {
    ABSL_ASSIGN_OR_RETURN(OutputFile output, OpenOutput(path));
    ABSL_RETURN_IF_ERROR(pass_.Annotate(inputs, output));
    return output.Commit();
  }

  absl::Status AnnotateApart() {
    ABSL_ASSIGN_OR_RETURN(Journal journal, Journal::Open(args_.output, Settings()));
    const size_t done =
        std::erase_if(list_.files, [&](const auto& file) { return journal.IsDone(file); });
    if (done > 0) Say(absl::StrCat("files that an earlier run finished: ", done));
    bar_.Expect(list_.files);
    for (const auto& file : list_.files) {
      const std::string before = Fingerprint(file.input);
      ABSL_RETURN_IF_ERROR(AnnotateInto(file.output, {&file.input, 1}));
      ABSL_RETURN_IF_ERROR(journal.SetDone(before, file));
    }
    return absl::OkStatus();
  }

  const CorpusArguments& args_;
  CorpusFiles list_;
  ProgressBar bar_;
  TokenAnalyzer analyzer_;
  Pass pass_;
};

// A run may be long, so all its outputs are checked before it.
absl::StatusOr<CorpusFiles> ListFiles(const CorpusArguments& args,
                                      const std::filesystem::path& page) {
  ABSL_ASSIGN_OR_RETURN(CorpusFiles list,
                        CorpusFiles::List(args.files, args.output, args.format.kind));
  for (const auto& file : list.files) LogRead(file.input);
  for (const auto& file : list.files)
    ABSL_RETURN_IF_ERROR(CheckOutput(list.apart ? file.output : args.output));
  if (page.empty()) return list;
  ABSL_RETURN_IF_ERROR(CheckOutput(page));
  const auto resolved = [](const std::filesystem::path& path) {
    std::error_code unresolved;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path), unresolved);
  };
  if (!resolved(page).empty() && !std::filesystem::is_character_file(page) &&
      resolved(page) == resolved(args.output.empty() ? "/dev/stdout" : args.output)) {
    return absl::UnavailableError("the page and the table would be written to one file");
  }
  return list;
}

Exit WithCorpus(const Polyglot& polyglot, const CorpusArguments& args,
                const std::filesystem::path& page,
                absl::FunctionRef<absl::Status(CorpusRun&)> work) {
  std::signal(SIGPIPE, SIG_IGN);  // A closed pipe is then an error like any other.
  absl::StatusOr<CorpusFiles> list = ListFiles(args, page);
  if (!list.ok()) return Report(list.status());
  CorpusRun run(polyglot, args, *std::move(list));
  return run.Finish(work(run));
}

}  // namespace

Exit RunAnnotate(const Polyglot& polyglot, const CorpusArguments& args) {
  return WithCorpus(polyglot, args, {}, [](CorpusRun& run) { return run.Annotate(); });
}

Exit RunStats(const Polyglot& polyglot, const StatsArguments& args) {
  if (polyglot.languages().size() > 1) {
    return Report(absl::InvalidArgumentError("statistics have one language: name it with --lang"),
                  kBadUsage);
  }
  return WithCorpus(polyglot, args, args.page, [&](CorpusRun& run) { return run.Count(args); });
}

}  // namespace wordkin
