#include "corpus/pass.h"

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "hybrid/threads.h"
#include "text/encoding.h"
#include "text/table.h"

namespace wordkin {
namespace {

// What a header, or the guess of a format, may need.
constexpr size_t kHeadSize = size_t{1} << 16;
constexpr char kCountingStyle = 'c';

}  // namespace

// Cuts one file into chunks.
class Pass::Reader {
 public:
  absl::Status Open(const std::filesystem::path& path, const FormatOptions& options) {
    using Kind = FormatOptions::Kind;
    ABSL_ASSIGN_OR_RETURN(stream, InputStream::Open(path));
    const std::optional<Kind> given = options.kind ? options.kind : KindOfPath(path);
    // A program that writes a sentence and waits gets its answer, in the formats without a header.
    const size_t head = given == Kind::kConllu || given == Kind::kText ? 3 : kHeadSize;
    while (more_ && rest_.size() < head) {
      ABSL_ASSIGN_OR_RETURN(more_, stream->Read(rest_));
    }
    const std::string first_line = absl::StrCat(stream->name(), ":1");
    ABSL_RETURN_IF_ERROR(At(first_line, CheckNotUtf16(rest_)));
    ABSL_ASSIGN_OR_RETURN(kind, given ? *given : At(stream->name(), KindOfText(rest_)));
    format = NewFormat(kind, options);
    std::string_view text = rest_;
    if (more_ && head == kHeadSize) text = text.substr(0, format->Whole(text));
    ABSL_RETURN_IF_ERROR(At(first_line, format->Start(text, header)));
    const size_t taken = text.data() - rest_.data();
    for (auto lines = StripByteOrderMark(std::string_view(rest_).substr(0, taken)); !lines.empty();
         TakeLine(lines)) {
      ++header_lines;
    }
    rest_.erase(0, taken);
    return absl::OkStatus();
  }

  // Empty at the end. It fails with kOutOfRange at a record that is too long.
  absl::StatusOr<std::string> Next() {
    size_t whole = format->Whole(rest_);
    for (size_t looked = rest_.size(); whole == 0 && more_;) {
      ABSL_ASSIGN_OR_RETURN(more_, stream->Read(rest_));
      // A long record is not searched anew for each piece of it.
      if (rest_.size() < kHeadSize || rest_.size() >= 2 * looked || rest_.size() > kMaxRecordSize) {
        whole = format->Whole(rest_);
        looked = rest_.size();
      }
      if (whole == 0 && rest_.size() > kMaxRecordSize) {
        return absl::OutOfRangeError(
            absl::StrCat("the line, or a quoted cell, is longer than ", kMaxRecordSize, " bytes"));
      }
    }
    if (whole == 0) whole = rest_.size();
    std::string text = std::exchange(rest_, rest_.substr(whole));
    text.resize(whole);
    return text;
  }

  std::unique_ptr<InputStream> stream;
  FormatOptions::Kind kind{};
  std::unique_ptr<CorpusFormat> format;
  std::string header;  // As it is to be written.
  size_t header_lines = 0;

 private:
  std::string rest_;
  bool more_ = true;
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
    return At(absl::StrCat(reader.stream->name(), ":", lines + line + 1), status);
  };
  const std::uintmax_t earlier = progress_.bytes;
  bool failed = false;
  const auto take = [&]() -> std::unique_ptr<Parcel> {
    absl::StatusOr<std::string> text = failed ? "" : reader.Next();
    if (text.ok() && text->empty()) return nullptr;
    failed = !text.ok();
    const absl::Status status = text.status();
    return std::make_unique<Parcel>(Chunk{std::move(text).value_or("")}, status,
                                    earlier + reader.stream->bytes_read());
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
    progress_.bytes = parcel.bytes;
    options_.progress(progress_);
    return emit(parcel.chunk);
  });
}

absl::Status Pass::Annotate(const std::filesystem::path& input, OutputStream& output) {
  Reader reader;
  ABSL_RETURN_IF_ERROR(reader.Open(input, options_.format));
  ABSL_RETURN_IF_ERROR(output.Write(reader.header));
  const auto work = [&](Chunk& chunk) -> absl::Status {
    const auto render = [&](std::span<const Answer> answers) {
      return reader.format->Render(answers);
    };
    ABSL_RETURN_IF_ERROR(tagger_.Tag(chunk, static_cast<char>(reader.kind), render));
    reader.format->Write(chunk);
    return absl::OkStatus();
  };
  return Run(reader, work, [&](const Chunk& chunk) { return output.Write(chunk.output); });
}

absl::Status Pass::Count(const std::filesystem::path& input, TypeCounts& counts) {
  Reader reader;
  ABSL_RETURN_IF_ERROR(reader.Open(input, options_.format));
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
