#include "corpus/byte_search.h"

#include <bit>
#include <cstdint>

#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace wordkin {
namespace {

// Every processor has vectors of this size, so none is chosen at run time.
namespace hn = hwy::HWY_NAMESPACE;
constexpr size_t kWidth = 16;
constexpr hn::FixedTag<std::uint8_t, kWidth> kBytes;
constexpr size_t kBlock = 64;

// A bit for each byte that `matches`, of the block of the text that starts at `begin`.
HWY_INLINE std::uint64_t Matches(std::string_view text, size_t begin, const auto& matches) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  if (text.size() < kWidth) {
    const auto some = hn::LoadN(kBytes, bytes, text.size());
    return hn::BitsFromMask(kBytes, hn::And(matches(some), hn::FirstN(kBytes, text.size())));
  }
  std::uint64_t bits = 0;
  for (size_t at = begin; at < begin + kBlock; at += kWidth) {
    // Past the end, it reads the last bytes again and drops their bits.
    const size_t from = std::min(at, text.size() - kWidth);
    const std::uint64_t found = hn::BitsFromMask(kBytes, matches(hn::LoadU(kBytes, bytes + from)));
    bits |= found >> std::min(at - from, kWidth) << (at - begin);
  }
  return bits;
}

}  // namespace

void SplitAtTabs(std::string_view line, std::vector<std::string_view>& fields) {
  const auto is_tab = [](auto bytes) HWY_ATTR { return hn::Eq(bytes, hn::Set(kBytes, '\t')); };
  const char* start = line.data();
  size_t count = 0;
  for (size_t block = 0; block < line.size(); block += kBlock) {
    std::uint64_t tabs = Matches(line, block, is_tab);
    if (const size_t size = count + std::popcount(tabs); fields.size() < size) fields.resize(size);
    for (std::string_view* all = fields.data(); tabs != 0; tabs &= tabs - 1) {
      const char* tab = line.data() + block + std::countr_zero(tabs);
      all[count++] = {start, tab};
      start = tab + 1;
    }
  }
  fields.resize(count + 1);
  fields.back() = {start, line.data() + line.size()};
}

bool NeedsJsonEscape(std::string_view text) {
  const auto escapes = [](auto bytes) HWY_ATTR {
    return hn::Or(
        hn::Lt(bytes, hn::Set(kBytes, ' ')),
        hn::Or(hn::Eq(bytes, hn::Set(kBytes, '"')), hn::Eq(bytes, hn::Set(kBytes, '\\'))));
  };
  std::uint64_t found = 0;
  for (size_t block = 0; block < text.size(); block += kBlock)
    found |= Matches(text, block, escapes);
  return found != 0;
}

}  // namespace wordkin
HWY_AFTER_NAMESPACE();
