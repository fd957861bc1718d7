// Applies a transducer to strings.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "fst/runner.h"
#include "lookup/compiled.h"
#include "lookup/cycles.h"
#include "lookup/diacritics.h"
#include "lookup/tokenizer.h"

namespace wordkin {

// In bytes.
inline constexpr size_t kMaxLookupInput = 16'000;

// Safe to share between threads, each with a Worker of its own.
class Lookup {
 public:
  class Worker;

  explicit Lookup(CompiledNet net);

 private:
  // A symbol's text in `texts_`.
  struct Text {
    std::uint32_t begin = 0;
    std::uint32_t size = 0;
  };

  CompiledNet net_;
  Tokenizer tokenizer_;
  std::string texts_;
  std::vector<Text> outputs_;  // By label.
  size_t longest_output_ = 0;
  bool has_flags_ = false;
  bool has_cycles_;
};

class Lookup::Worker {
 public:
  struct Result {
    std::uint32_t begin = 0;  // For Text().
    std::uint32_t size = 0;
    float weight = 0;
  };

  // `lookup` must outlive the worker.
  explicit Worker(const Lookup& lookup);

  // Finds one result for each path, lightest first. If the search passes a limit, it fails with
  // kResourceExhausted, and the results are those found by then.
  absl::Status Apply(std::string_view input);

  std::span<const Result> results() const { return results_; }
  std::string_view Text(const Result& result) const {
    return {&answers_[result.begin], result.size};
  }
  // Whether there are endless further results, round a cycle that reads nothing.
  bool cyclic() const { return cyclic_; }

 private:
  struct Trail {
    std::uint32_t written = 0;
    float weight = 0;
    std::uint32_t flag_changes = 0;
    std::uint32_t visits = 0;  // Twice their number, and 1 if the path has gone round a cycle.
  };

  template <bool kGuarded>
  class Follower;

  const Lookup& lookup_;
  Runner<Trail> runner_;
  Diacritics flags_;
  CycleGuard cycles_;
  std::vector<Label> labels_;
  std::vector<std::uint32_t> starts_;
  std::string written_;
  std::string answers_;
  std::vector<Result> results_;
  bool cyclic_ = false;
};

}  // namespace wordkin
