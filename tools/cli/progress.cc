#include "tools/cli/progress.h"

#include <unistd.h>

#include <algorithm>

#include "absl/strings/str_format.h"

namespace wordkin {
namespace {

constexpr std::chrono::milliseconds kInterval(250);
constexpr size_t kWidth = 20;

}  // namespace

void ProgressBar::Expect(std::span<const CorpusFiles::File> files) {
  start_ = Clock::now();
  if (isatty(STDERR_FILENO) != 0) next_ = start_ + kInterval;
  for (const auto& file : files) {
    std::error_code no_size;
    total_ += std::filesystem::file_size(file.input.empty() ? "/dev/stdin" : file.input, no_size);
    if (no_size) return void(total_ = 0);
  }
}

void ProgressBar::Show(const PassOptions::Progress& progress) {
  const Clock::time_point now = Clock::now();
  if (now < next_) return;
  next_ = now + kInterval;
  const double seconds = std::chrono::duration<double>(now - start_).count();
  std::string line =
      absl::StrFormat("%d tokens, %.0f tokens/s", progress.tokens, progress.tokens / seconds);
  if (total_ > 0 && progress.bytes > 0) {
    const double share = std::min(1.0, static_cast<double>(progress.bytes) / total_);
    const auto left = static_cast<std::int64_t>(seconds / share - seconds);
    line =
        absl::StrFormat("[%-*s] %3.0f%%  %s, %d:%02d left", kWidth,
                        std::string(share * kWidth, '#'), 100 * share, line, left / 60, left % 60);
  }
  absl::FPrintF(stderr, "\r%s\x1B[K", line);
  shown_ = true;
}

void ProgressBar::Clear() {
  if (std::exchange(shown_, false)) absl::FPrintF(stderr, "\r\x1B[K");
}

}  // namespace wordkin
