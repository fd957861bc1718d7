#include "tools/cli/lookup.h"

#include <tbb/enumerable_thread_specific.h>

#include <charconv>
#include <cstring>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status_macros.h"
#include "lookup/lookup.h"
#include "lookup/open.h"
#include "tools/cli/input.h"
#include "tools/cli/outputs.h"

namespace wordkin {
namespace {

constexpr size_t kLinesPerCall = 4096;
constexpr size_t kBytesPerCall = size_t{4} << 20;

class Printer {
 public:
  Printer(const Lookup& lookup, const LookupArguments& args) : worker_(lookup), args_(args) {}

  size_t Process(std::span<const std::string_view> lines, Printout& printout) {
    size_t done = 0;
    for (; done < lines.size() && printout.text.size() < kBytesPerCall; ++done) {
      absl::Status status = worker_.Apply(lines[done]);
      // A line that is too long may have been cut short, and one in another encoding stays out too.
      Print(absl::IsInvalidArgument(status) ? "" : lines[done], absl::IsResourceExhausted(status),
            printout.text);
      if (!status.ok()) printout.rejected.emplace_back(done, std::move(status));
    }
    return done;
  }

 private:
  void Print(std::string_view input, bool cut_off, std::string& out) {
    const auto start_row = [&]() -> std::string& {
      return args_.echo ? out.append(input) += '\t' : out;
    };
    size_t count = 0;
    if (args_.unique) seen_.clear();
    for (const Lookup::Worker::Result& result : worker_.results()) {
      if (args_.unique && !seen_.insert(worker_.Text(result)).second) continue;
      start_row() += worker_.Text(result);
      if (args_.weights) AppendWeight(result.weight, out);
      out += '\n';
      if (++count == args_.top) break;
    }
    if (cut_off) {
      start_row() += "[...cut off...]\n";
    } else if (count == 0) {
      start_row().append(args_.weights ? input : "") += args_.weights ? "+?\tinf\n" : "+?\n";
    } else if (worker_.cyclic() && count != args_.top) {
      start_row() += "[...cyclic...]\n";
    }
    out += '\n';
  }

  static void AppendWeight(float weight, std::string& out) {
    if (weight == 0) return void(out += "\t0.000000");
    char digits[64] = "\t";
    out.append(
        digits,
        std::to_chars(digits + 1, std::end(digits), weight, std::chars_format::fixed, 6).ptr);
  }

  Lookup::Worker worker_;
  const LookupArguments& args_;
  absl::flat_hash_set<std::string_view> seen_;
};

absl::Status Compile(const LookupArguments& args) {
  ABSL_ASSIGN_OR_RETURN(const std::string bytes, CompileTransducer(args.file, args.att));
  return WriteOutput(args.compiled, bytes);
}

}  // namespace

Exit RunLookup(const LookupArguments& args) {
  if (!args.compiled.empty()) return Report(Compile(args));
  absl::StatusOr<CompiledNet> net =
      OpenTransducer(args.file, args.inverse ? Direction::kInverse : Direction::kForward, args.att);
  if (!net.ok()) return Report(net.status());
  const Lookup lookup(*std::move(net));
  tbb::enumerable_thread_specific<Printer> printers(std::cref(lookup), std::cref(args));
  Input input({});
  return input.Finish(input.Transform(
      {.lines = kLinesPerCall, .threads = args.threads, .verbatim = true},
      [&](auto lines, Printout& printout) { return printers.local().Process(lines, printout); }));
}

}  // namespace wordkin
