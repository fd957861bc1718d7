#include "tools/cli/input.h"

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "hybrid/threads.h"
#include "text/counts.h"
#include "text/file.h"
#include "text/lines.h"
#include "text/record_reader.h"
#include "tools/cli/outputs.h"

namespace wordkin {
namespace {

struct Parcel {
  LineBatch batch;  // Keeps the lines alive.
  Input::Lines lines;
  size_t done = 0;
  Printout printout;
};

// Far too long for a word or for `lookup`.
constexpr size_t kMaxLine = size_t{1} << 14;

// A line is answered at its CR, without waiting to see whether an LF follows.
class LineSource {
 public:
  explicit LineSource(RecordReader reader) : reader_(std::move(reader)) {}

  // No lines mean the end. A line past kMaxLine may be cut short, but stays too long.
  absl::StatusOr<LineBatch> Next() {
    auto batch = std::make_shared<LineText>();
    const auto whole = [](std::string_view text) { return text.find_last_of("\r\n") + 1; };
    while (batch->lines.empty() && !reader_.at_end()) {
      ABSL_ASSIGN_OR_RETURN(RecordReader::Batch read, reader_.Next(whole, kMaxLine));
      std::string_view text = batch->text = std::move(read.text);
      if (std::exchange(at_start_, false)) text = StripByteOrderMark(text);
      if (std::exchange(after_return_, text.ends_with('\r')) && text.starts_with('\n'))
        text.remove_prefix(1);
      if (std::exchange(in_long_line_, read.cut)) TakeLine(text);
      while (!text.empty()) batch->lines.push_back(TakeLine(text));
    }
    return batch;
  }

 private:
  RecordReader reader_;
  bool at_start_ = true;
  bool after_return_ = false;
  bool in_long_line_ = false;
};

// Spreadsheets leave them at the end of a line.
void DropEmptyCells(LineText& batch) {
  for (std::string_view& line : batch.lines) {
    while (line.ends_with('\t')) line.remove_suffix(1);
  }
}

// It has quotes round it, a separator that is not that of 1,2-diol, or a count beside its word.
bool LooksLikeARow(std::string_view line) {
  line = absl::StripAsciiWhitespace(line);
  if (line.size() <= 2) return false;
  if (line.starts_with('"') && line.ends_with('"')) return true;
  if (const size_t at = line.find_first_of(";,"); at != std::string_view::npos) {
    return at == 0 || at + 1 == line.size() || !absl::ascii_isdigit(line[at - 1]) ||
           !absl::ascii_isdigit(line[at + 1]);
  }
  const std::vector<std::string_view> pieces = absl::StrSplit(line, ' ');
  return pieces.size() > 1 && IsNumber(pieces.front()) != IsNumber(pieces.back());
}

// Its rows would be answered as if each were one word.
absl::Status CheckNotATable(Input::Lines lines) {
  constexpr size_t kSample = 50;
  constexpr size_t kFewestRows = 2;
  lines = lines.first(std::min(kSample, lines.size()));
  const size_t rows = std::ranges::count_if(lines, LooksLikeARow);
  const size_t empty = std::ranges::count_if(lines, &std::string_view::empty);
  if (rows < kFewestRows || 4 * rows <= 3 * (lines.size() - empty)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "expected one word on each line, but this is a table; `wordkin annotate` reads tables");
}

}  // namespace

absl::Status Input::Open(bool verbatim, absl::FunctionRef<absl::Status(Source)> use) {
  if (!words_.empty()) {
    source_ = "word ";
    bool first = true;
    return use([&]() -> absl::StatusOr<LineBatch> {
      auto batch = std::make_shared<LineText>();
      if (std::exchange(first, false)) batch->lines.assign(words_.begin(), words_.end());
      DropEmptyCells(*batch);
      return batch;
    });
  }
  ABSL_ASSIGN_OR_RETURN(RecordReader reader, RecordReader::Open(file_));
  ABSL_RETURN_IF_ERROR(CheckOutput(output_));
  source_ = reader.stream().name() + ":";
  LineSource lines(std::move(reader));
  bool first = true;
  return use([&]() -> absl::StatusOr<LineBatch> {
    ABSL_ASSIGN_OR_RETURN(LineBatch batch, lines.Next());
    if (verbatim) return batch;
    DropEmptyCells(*batch);
    if (std::exchange(first, false)) {
      ABSL_RETURN_IF_ERROR(At(source_ + "1", CheckNotATable(batch->lines)));
    }
    return batch;
  });
}

absl::Status Input::Read(absl::FunctionRef<absl::Status(Lines)> take) {
  return Open(/*verbatim=*/false, [&](Source next) -> absl::Status {
    while (true) {
      ABSL_ASSIGN_OR_RETURN(const LineBatch batch, next());
      if (batch->lines.empty()) return absl::OkStatus();
      ABSL_RETURN_IF_ERROR(take(batch->lines));
      lines_before_ += batch->lines.size();
    }
  });
}

absl::Status Input::Transform(const Plan& plan,
                              absl::FunctionRef<size_t(Lines, Printout&)> process) {
  return Open(plan.verbatim, [&](Source next) {
    absl::Status read;
    LineBatch batch;
    Lines rest;
    const auto take = [&]() -> std::unique_ptr<Parcel> {
      if (rest.empty()) {
        absl::StatusOr<LineBatch> more = next();
        read = more.status();
        if (!more.ok() || (*more)->lines.empty()) return nullptr;
        rest = (batch = *std::move(more))->lines;
      }
      const Lines lines = rest.first(std::min(plan.lines, rest.size()));
      rest = rest.subspan(lines.size());
      return std::make_unique<Parcel>(batch, lines);
    };
    const auto work = [&](Parcel& parcel) {
      parcel.printout = {};
      parcel.done = process(parcel.lines, parcel.printout);
    };
    const absl::Status written =
        InOrder(plan.threads, take, work, [&](Parcel& parcel) -> absl::Status {
          for (;; work(parcel)) {
            for (const auto& [index, status] : parcel.printout.rejected) Reject(index, status);
            lines_before_ += parcel.done;
            parcel.lines = parcel.lines.subspan(parcel.done);
            absl::Status status = Print(parcel.printout.text);
            if (!status.ok() || parcel.lines.empty()) return status;
          }
        });
    return written.ok() ? read : written;
  });
}

void Input::Reject(size_t index, const absl::Status& status) {
  failed_ = true;
  Report(At(absl::StrCat(source_, lines_before_ + index + 1), status));
}

Exit Input::Finish(const absl::Status& status) const {
  const Exit exit = Report(status);
  return failed_ ? kBadData : exit;
}

}  // namespace wordkin
