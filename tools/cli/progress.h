// A line on the terminal, if standard error is one, that shows how far a run over corpora is.
#pragma once

#include <chrono>
#include <span>

#include "corpus/files.h"
#include "corpus/pass.h"

namespace wordkin {

class ProgressBar {
 public:
  // Starts the clock. With a pipe among the files, the share that is done is unknown.
  void Expect(std::span<const CorpusFiles::File> files);
  void Show(const PassOptions::Progress& progress);
  // Before anything else is printed.
  void Clear();

 private:
  using Clock = std::chrono::steady_clock;

  std::uintmax_t total_ = 0;
  Clock::time_point start_;
  Clock::time_point next_ = Clock::time_point::max();
  bool shown_ = false;
};

}  // namespace wordkin
