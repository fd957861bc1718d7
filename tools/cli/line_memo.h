// What was last printed for lines that recur, as those of running text do. To format an answer
// again takes longer than to find it in the engine's cache.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/hash/hash.h"

namespace wordkin {

// One thread's. It takes under 40 MB.
class LineMemo {
 public:
  // Empty if it is not remembered. It lasts until the next Remember.
  std::string_view Find(std::string_view line) const {
    if (slots_.empty()) return {};
    const Slot& slot = slots_[absl::HashOf(line) % kSlots];
    const std::string_view both = slot.both;
    return both.substr(0, slot.line_size) == line ? both.substr(slot.line_size)
                                                  : std::string_view();
  }

  void Remember(std::string_view line, std::string_view printed) {
    // A short run does not repay the setting up.
    if (++calls_ < kWarmUp || line.size() + printed.size() > kMaxBytes) return;
    slots_.resize(kSlots);
    Slot& slot = slots_[absl::HashOf(line) % kSlots];
    slot.both.assign(line).append(printed);
    slot.line_size = line.size();
  }

 private:
  static constexpr size_t kSlots = size_t{1} << 16;
  static constexpr size_t kMaxBytes = 400;
  static constexpr size_t kWarmUp = 1000;

  struct Slot {
    std::string both;
    size_t line_size = 0;
  };

  std::vector<Slot> slots_;
  size_t calls_ = 0;
};

}  // namespace wordkin
