// Reads corpus files in chunks on several threads, to annotate them or to count their words.
#pragma once

#include <filesystem>
#include <functional>

#include "absl/container/flat_hash_map.h"
#include "corpus/format.h"
#include "corpus/tagger.h"
#include "text/output_file.h"

namespace wordkin {

// In bytes, of a line or of a CSV record. Running text has no such limit.
inline constexpr size_t kMaxRecordSize = size_t{1} << 24;

struct PassOptions {
  struct Progress {
    std::uintmax_t bytes = 0;  // As the files hold them.
    size_t tokens = 0;
    size_t malformed = 0;    // Lines.
    size_t past_limits = 0;  // Tokens.
  };

  FormatOptions format;
  bool keep_going = false;  // A malformed line passes through, and is no error.
  bool cache = true;
  int threads = 0;  // 0 means one for each core.
  // Each is called by one thread at a time. They hear of all files so far.
  std::function<void(const Progress&)> progress = [](const Progress&) {};
  std::function<void(const absl::Status&, const Progress&)> warn = [](const absl::Status&,
                                                                      const Progress&) {};
};

// Tokens by type: a lemma, a tab, its class's name, a tab, and its rule.
using TypeCounts = absl::flat_hash_map<std::string, size_t>;

// An empty path is standard input. Errors name the file and line.
class Pass {
 public:
  // `analyzer` must outlive the pass.
  Pass(const TokenAnalyzer& analyzer, PassOptions options)
      : polyglot_(analyzer.polyglot()),
        options_(std::move(options)),
        tagger_(analyzer, options_.cache) {}

  // Several inputs become one file, so they must agree in their format and columns.
  absl::Status Annotate(std::span<const std::filesystem::path> inputs, OutputFile& output);
  absl::Status Count(const std::filesystem::path& input, TypeCounts& counts);

  const PassOptions::Progress& progress() const { return progress_; }

 private:
  class Reader;

  // Runs `work` on any thread, and then `emit` in order.
  absl::Status Run(Reader& reader, absl::FunctionRef<absl::Status(Chunk&)> work,
                   absl::FunctionRef<absl::Status(const Chunk&)> emit);

  const Polyglot& polyglot_;
  PassOptions options_;
  Tagger tagger_;
  PassOptions::Progress progress_;
};

}  // namespace wordkin
