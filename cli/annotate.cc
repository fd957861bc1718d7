// `annotate` and `stats`: the commands that read corpora.
#include <csignal>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "corpus/files.h"
#include "corpus/journal.h"
#include "corpus/statistics.h"
#include "hybrid/pack.h"

namespace wordkin {
namespace {

// Of malformed lines that pass through.
constexpr size_t kMaxWarnings = 20;

// A run over corpus files, with its messages.
class CorpusRun {
 public:
  CorpusRun(const Polyglot& polyglot, const Flags& flags, CorpusFiles list)
      : flags_(flags),
        list_(std::move(list)),
        analyst_(polyglot, flags.options,
                 [&flags](const std::string& code) { return OpenFurther(flags, code); }),
        pass_(analyst_, Options()) {}

  absl::Status Annotate() {
    if (list_.apart) return AnnotateApart();
    bar_.Expect(list_.files);
    ABSL_ASSIGN_OR_RETURN(OutputStream output, OutputStream::Open(flags_.output));
    for (const auto& file : list_.files) ABSL_RETURN_IF_ERROR(pass_.Annotate(file.input, output));
    return output.Close();
  }

  absl::Status Count() {
    bar_.Expect(list_.files);
    TypeCounts counts;
    for (const auto& file : list_.files) ABSL_RETURN_IF_ERROR(pass_.Count(file.input, counts));
    bar_.Clear();
    const CorpusFlags& own = flags_.corpus;
    const Statistics statistics =
        Statistics::Of(counts, analyst_.polyglot().languages()[0].engine, flags_.options,
                       own.by_family || !own.page.empty() ? own.families : 0);
    if (!own.page.empty()) {
      const std::filesystem::path first = flags_.files.empty() ? "standard input" : flags_.files[0];
      const std::string title =
          absl::StrCat((first.has_filename() ? first : first.parent_path()).filename().string(),
                       flags_.files.size() > 1 ? " and other files" : "");
      ABSL_RETURN_IF_ERROR(WriteFile(own.page, statistics.Page(title)));
    }
    return WriteFile(flags_.output,
                     ToTsv(own.by_family ? statistics.FamilyTable() : statistics.RuleTable()));
  }

  Exit Finish(const absl::Status& status) {
    bar_.Clear();
    if (list_.skipped > 0) Say(absl::StrCat("files of another format, skipped: ", list_.skipped));
    if (pass_.progress().malformed > 0)
      Say(absl::StrCat("malformed lines, passed through: ", pass_.progress().malformed));
    return Report(status);
  }

 private:
  PassOptions Options() {
    return {.format = flags_.corpus.format,
            .keep_going = flags_.corpus.keep_going,
            .cache = flags_.corpus.cache,
            .threads = flags_.engine.threads,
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
    const FormatOptions& format = flags_.corpus.format;
    std::string packs;
    for (const Polyglot::Language& language : analyst_.polyglot().languages()) {
      absl::StrAppend(&packs, language.code, language.engine.pack().checksum);
    }
    const std::tuple settings(WORDKIN_VERSION, packs, Fingerprint(flags_.engine.known),
                              Index(flags_.options.system), flags_.options.lemmas,
                              flags_.options.min_confidence, Index(flags_.engine.backend),
                              format.kind ? Index(*format.kind) : SIZE_MAX, format.word_column,
                              format.lemma_column, format.pos_column, format.lderiv);
    return absl::StrJoin(settings, "\n");
  }

  absl::Status AnnotateApart() {
    ABSL_ASSIGN_OR_RETURN(Journal journal, Journal::Open(flags_.output, Settings()));
    const size_t done =
        std::erase_if(list_.files, [&](const auto& file) { return journal.IsDone(file); });
    if (done > 0) Say(absl::StrCat("files that an earlier run finished: ", done));
    bar_.Expect(list_.files);
    for (const auto& file : list_.files) {
      const std::string before = Fingerprint(file.input);
      ABSL_ASSIGN_OR_RETURN(OutputStream output, OutputStream::Open(file.output));
      ABSL_RETURN_IF_ERROR(pass_.Annotate(file.input, output));
      ABSL_RETURN_IF_ERROR(output.Close());
      ABSL_RETURN_IF_ERROR(journal.SetDone(before, file));
    }
    return absl::OkStatus();
  }

  const Flags& flags_;
  CorpusFiles list_;
  ProgressBar bar_;
  Analyst analyst_;
  Pass pass_;
};

Exit WithCorpus(const Polyglot& polyglot, const Flags& flags, absl::Status (CorpusRun::*work)()) {
  // A closed pipe and a file over its size limit are then errors like any other.
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
  absl::StatusOr<CorpusFiles> list =
      CorpusFiles::List(flags.files, flags.output, flags.corpus.format.kind);
  absl::Status status = list.status();
  if (!flags.corpus.page.empty() && status.ok()) {
    status = CorpusFiles::List(flags.files, flags.corpus.page, flags.corpus.format.kind).status();
  }
  if (!status.ok()) return Report(status, absl::IsAlreadyExists(status) ? kBadUsage : kBadData);
  CorpusRun run(polyglot, flags, *std::move(list));
  return run.Finish((run.*work)());
}

}  // namespace

Exit RunAnnotate(const Polyglot& polyglot, const Flags& flags) {
  return WithCorpus(polyglot, flags, &CorpusRun::Annotate);
}

Exit RunStats(const Polyglot& polyglot, const Flags& flags) {
  if (polyglot.languages().size() > 1) {
    return Report(absl::InvalidArgumentError("statistics have one language: name it with --lang"),
                  kBadUsage);
  }
  return WithCorpus(polyglot, flags, &CorpusRun::Count);
}

}  // namespace wordkin
