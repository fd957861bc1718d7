// The words of a command: its arguments, or else the lines of a file or of standard input.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "cli/commands.h"

namespace wordkin {

class Input {
 public:
  explicit Input(const Flags& flags) : flags_(flags) {}

  // Hands over lines as they arrive, at least once, without empty cells at their end. Stops if
  // `take` fails.
  absl::Status Read(absl::FunctionRef<absl::Status(std::span<const std::string_view>)> take);

  // Reports that this line of the current ones is bad. The others are still answered.
  void Reject(size_t index, const absl::Status& status);

  // Reports `status`, which is that of the whole command.
  Exit Finish(const absl::Status& status) const;

 private:
  const Flags& flags_;
  std::string source_;
  size_t lines_before_ = 0;
  bool failed_ = false;
};

}  // namespace wordkin
