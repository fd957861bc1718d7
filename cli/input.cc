#include "cli/input.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "absl/cleanup/cleanup.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "hybrid/threads.h"
#include "text/file.h"
#include "text/table.h"

namespace wordkin {
namespace {

struct Parcel {
  LineBatch batch;  // Keeps the lines alive.
  Input::Lines lines;
  size_t done = 0;
  Printout printout;
};

// By a header, or by separators or quotes in most of its first lines.
bool LooksLikeATable(Input::Lines lines) {
  constexpr size_t kSample = 50;
  constexpr Column kWord[] = {{"word"}};
  lines = lines.first(std::min(kSample, lines.size()));
  const auto is_row = [](std::string_view line) {
    return line.size() > 2 && line.find_first_of(";,\"") != std::string_view::npos;
  };
  return lines.size() > 1 && (HasHeader(lines[0], kWord) ||
                              2 * std::ranges::count_if(lines, is_row) > std::ssize(lines));
}

}  // namespace

absl::Status Input::Open(bool verbatim, absl::FunctionRef<absl::Status(Source)> use) {
  if (!flags_.words.empty()) {
    source_ = "word ";
    bool first = true;
    return use([&]() -> absl::StatusOr<LineBatch> {
      auto batch = std::make_shared<LineText>();
      if (std::exchange(first, false))
        batch->lines.assign(flags_.words.begin(), flags_.words.end());
      batch->DropEmptyCells();
      return batch;
    });
  }
  const std::string name = flags_.file.empty() ? "<stdin>" : flags_.file.string();
  source_ = name + ":";
  const int descriptor = flags_.file.empty() ? dup(STDIN_FILENO) : open(name.c_str(), O_RDONLY);
  if (descriptor < 0) return absl::ErrnoToStatus(errno, name);
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  LineReader reader(descriptor);
  bool first = true;
  return use([&]() -> absl::StatusOr<LineBatch> {
    ABSL_ASSIGN_OR_RETURN(LineBatch batch, At(name, reader.Read()));
    if (verbatim) return batch;
    batch->DropEmptyCells();
    if (std::exchange(first, false) && LooksLikeATable(batch->lines)) {
      Say(absl::StrCat(
          name,
          " looks like a table, but each line is read as it stands; `annotate` reads tables"));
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

// Judges by the end of the file: a list of types hardly repeats itself there, and running text
// does.
size_t EstimateNewWords(const Flags& flags) {
  constexpr size_t kSample = size_t{1} << 18;
  if (!flags.words.empty()) return flags.words.size();
  const std::filesystem::path path = flags.file.empty() ? "/dev/stdin" : flags.file;
  std::error_code no_file;
  const std::uintmax_t size = std::filesystem::file_size(path, no_file);
  if (no_file || size < 16 * kSample) return 0;
  const MappedFile file = MappedFile::Open(path).value_or(MappedFile());
  absl::flat_hash_set<std::string_view> distinct;
  size_t lines = 0;
  for (auto text = file.bytes().substr(std::min(size - kSample, file.bytes().size()));
       !text.empty(); ++lines) {
    distinct.insert(TakeLine(text));
  }
  return !flags.engine.cache || 10 * distinct.size() > 9 * lines ? size / kSample * lines : 0;
}

}  // namespace wordkin
