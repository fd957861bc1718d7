#include "corpus/pass.h"

#include "absl/status/status_macros.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "hybrid/threads.h"
#include "text/file.h"
#include "text/lines.h"
#include "text/record_reader.h"

namespace wordkin {
namespace {

using Kind = FormatOptions::Kind;

constexpr char kCountingStyle = 'c';
constexpr size_t kTarMagicAt = 257;

// An output of several files, each of which ends as its format asks before the next one starts.
class JoinedOutput {
 public:
  explicit JoinedOutput(OutputFile& file) : file_(file) {}

  absl::Status Write(std::string_view text) {
    if (text.empty()) return absl::OkStatus();
    tail_ += text.substr(text.size() - std::min(text.size(), kTail));
    tail_.erase(0, tail_.size() - std::min(tail_.size(), kTail));
    if (absl::StrContains(tail_, "\r\n")) line_end_ = "\r\n";
    return file_.Write(text);
  }

  absl::Status Close(int line_ends) {
    std::string_view rest = tail_;
    if (StripByteOrderMark(rest).empty()) return absl::OkStatus();
    rest.remove_prefix(rest.find_last_not_of("\r\n") + 1);
    for (; !rest.empty(); TakeLine(rest)) --line_ends;
    while (line_ends-- > 0) ABSL_RETURN_IF_ERROR(Write(line_end_));
    return absl::OkStatus();
  }

 private:
  static constexpr size_t kTail = 4;

  OutputFile& file_;
  std::string tail_;
  std::string_view line_end_ = "\n";
};

}  // namespace

// Cuts one file into chunks.
class Pass::Reader {
 public:
  absl::Status Open(const std::filesystem::path& path, const Pass& pass, bool first) {
    const FormatOptions& options = pass.options_.format;
    ABSL_ASSIGN_OR_RETURN(records, RecordReader::Open(path));
    ABSL_ASSIGN_OR_RETURN(kind, options.kind ? *options.kind : FindKind(path));
    format = NewFormat(kind, options, pass.polyglot_);
    ABSL_ASSIGN_OR_RETURN(const std::string_view head, Head(format.get()));
    if (head.size() > kTarMagicAt && head.substr(kTarMagicAt).starts_with("ustar") &&
        absl::StrContains(head.substr(0, kTarMagicAt), '\0')) {
      return At(name(), absl::InvalidArgumentError("it is a tar archive; unpack it first"));
    }
    empty = StripByteOrderMark(head).empty();
    std::string_view text = head;
    ABSL_RETURN_IF_ERROR(AtStart(format->Start(text, first, header)));
    const size_t taken = text.data() - head.data();
    for (auto lines = StripByteOrderMark(head.substr(0, taken)); !lines.empty(); TakeLine(lines))
      ++header_lines;
    records.Skip(taken);
    return absl::OkStatus();
  }

  // Its text is empty at the end. It fails with kOutOfRange at a record that is too long.
  absl::StatusOr<Chunk> Next() {
    ABSL_ASSIGN_OR_RETURN(
        RecordReader::Batch batch,
        records.Next([&](std::string_view text) { return format->Whole(text); }, kMaxRecordSize));
    if (batch.cut) {
      return absl::OutOfRangeError(
          absl::StrCat("the line, or a quoted cell, is longer than ", kMaxRecordSize, " bytes"));
    }
    Chunk chunk{std::move(batch.text)};
    if (!chunk.text.empty()) format->Place(chunk, records.at_end());
    return chunk;
  }

  const std::string& name() const { return records.stream().name(); }
  absl::Status AtStart(const absl::Status& status) const { return At(name() + ":1", status); }

  RecordReader records;
  Kind kind{};
  std::unique_ptr<CorpusFormat> format;
  std::string header;  // As it is to be written.
  size_t header_lines = 0;
  bool empty = false;

 private:
  // The same however the bytes arrive, unless the format can do with less.
  absl::StatusOr<std::string_view> Head(const CorpusFormat* asking) {
    ABSL_ASSIGN_OR_RETURN(const std::string_view text, records.Peek([&](std::string_view so_far) {
      return so_far.size() > kHeadSize || (asking != nullptr && asking->HasHead(so_far));
    }));
    const std::string_view head = text.substr(0, kHeadSize);
    return text.size() > kHeadSize && WholeLines(head) > 0 ? head.substr(0, WholeLines(head))
                                                           : head;
  }

  absl::StatusOr<Kind> FindKind(const std::filesystem::path& path) {
    const std::optional<Kind> named = KindOfPath(path);
    if (named && named != Kind::kText) return *named;
    ABSL_ASSIGN_OR_RETURN(const std::string_view head, Head(nullptr));
    const std::optional<Kind> shown = KindOfText(head);
    if (named ? !shown || !absl::StrContains(head, '\t') : shown.has_value())
      return named ? *named : *shown;
    return At(name(), absl::InvalidArgumentError(
                          named ? "its name says running text, but it starts like CoNLL-U or a "
                                  "vertical file; give --input-format"
                                : "its name and its start do not show the format; give "
                                  "--input-format"));
  }
};

absl::Status Pass::Run(Reader& reader, absl::FunctionRef<absl::Status(Chunk&)> work,
                       absl::FunctionRef<absl::Status(const Chunk&)> emit) {
  struct Parcel {
    Chunk chunk;
    absl::Status status;
    std::uintmax_t bytes = 0;
  };
  size_t lines = reader.header_lines;
  const auto at_line = [&](size_t line, const absl::Status& status) {
    return At(absl::StrCat(reader.name(), ":", lines + line + 1), status);
  };
  const std::uintmax_t earlier = progress_.bytes;
  bool failed = false;
  const auto take = [&]() -> std::unique_ptr<Parcel> {
    absl::StatusOr<Chunk> chunk = failed ? Chunk() : reader.Next();
    if (chunk.ok() && chunk->text.empty()) return nullptr;
    failed = !chunk.ok();
    const absl::Status status = chunk.status();
    return std::make_unique<Parcel>(std::move(chunk).value_or(Chunk()), status,
                                    earlier + reader.records.stream().bytes_read());
  };
  const auto process = [&](Parcel& parcel) {
    reader.format->Scan(parcel.chunk);
    parcel.status.Update(work(parcel.chunk));
  };
  return InOrder(options_.threads, take, process, [&](Parcel& parcel) -> absl::Status {
    if (!parcel.status.ok())
      return absl::IsOutOfRange(parcel.status) ? at_line(0, parcel.status) : parcel.status;
    for (const auto& [line, status] : parcel.chunk.problems) {
      if (!options_.keep_going) {
        return at_line(line, absl::InvalidArgumentError(absl::StrCat(
                                 status.message(), " (--keep-going passes such lines through)")));
      }
      ++progress_.malformed;
      options_.warn(at_line(line, status), progress_);
    }
    lines += parcel.chunk.lines;
    progress_.tokens += parcel.chunk.tokens;
    progress_.past_limits += parcel.chunk.past_limits;
    progress_.bytes = parcel.bytes;
    options_.progress(progress_);
    return emit(parcel.chunk);
  });
}

absl::Status Pass::Annotate(std::span<const std::filesystem::path> inputs, OutputFile& output) {
  JoinedOutput joined(output);
  const auto write = [&](std::string_view text) { return joined.Write(text); };
  std::optional<std::tuple<std::string, Kind, std::string>> first;  // Its name and columns too.
  for (const std::filesystem::path& input : inputs) {
    Reader reader;
    ABSL_RETURN_IF_ERROR(reader.Open(input, *this, !first));
    CorpusFormat& format = *reader.format;
    ABSL_RETURN_IF_ERROR(reader.AtStart(format.CheckWritable()));
    if (reader.empty && inputs.size() > 1) continue;
    const Kind family = reader.kind == Kind::kCsv ? Kind::kTable : reader.kind;
    if (!first) first.emplace(reader.name(), family, format.Columns());
    if (const auto& [name, kind, columns] = *first; family != kind || format.Columns() != columns) {
      return reader.AtStart(absl::InvalidArgumentError(
          absl::StrCat("it has ", family != kind ? "another format" : "other columns", " than ",
                       name, ", so they cannot share an output; give -o a folder")));
    }
    ABSL_RETURN_IF_ERROR(write(reader.header));
    const auto work = [&](Chunk& chunk) -> absl::Status {
      const auto render = [&](std::span<const Answer> answers) { return format.Render(answers); };
      ABSL_RETURN_IF_ERROR(tagger_.Tag(chunk, static_cast<char>(family), render));
      format.Write(chunk);
      return absl::OkStatus();
    };
    ABSL_RETURN_IF_ERROR(
        Run(reader, work, [&](const Chunk& chunk) { return format.Emit(chunk, write); }));
    ABSL_RETURN_IF_ERROR(joined.Close(inputs.size() > 1 ? format.closing_line_ends() : 0));
  }
  return absl::OkStatus();
}

absl::Status Pass::Count(const std::filesystem::path& input, TypeCounts& counts) {
  Reader reader;
  ABSL_RETURN_IF_ERROR(reader.Open(input, *this, /*first=*/true));
  const auto render = [](std::span<const Answer> answers) {
    if (answers.empty()) return std::string();
    return absl::StrCat(answers[0].lemma, "\t", kClassNames[Index(answers[0].word_class)], "\t",
                        answers[0].rule);
  };
  const auto tag = [&](Chunk& chunk) { return tagger_.Tag(chunk, kCountingStyle, render); };
  return Run(reader, tag, [&](const Chunk& chunk) {
    for (const Chunk::Slot& slot : chunk.slots) {
      if (!slot.annotation.empty()) ++counts[slot.annotation];
    }
    return absl::OkStatus();
  });
}

}  // namespace wordkin
