// The binary layout of compiled data: a row of arrays, each with its length before it and aligned
// so that it is used where it lies.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "absl/status/statusor.h"

namespace wordkin {

static_assert(std::endian::native == std::endian::little, "Packs are little-endian.");

inline constexpr size_t kSectionAlignment = sizeof(std::uint64_t);

template <std::ranges::contiguous_range Array>
std::string_view AsBytes(const Array& array) {
  using Item = std::ranges::range_value_t<Array>;
  static_assert(std::is_trivially_copyable_v<Item>);
  return {reinterpret_cast<const char*>(std::data(array)), std::size(array) * sizeof(Item)};
}

template <class Item>
absl::StatusOr<std::span<const Item>> AsArray(std::string_view bytes) {
  if (bytes.size() % sizeof(Item) != 0 ||
      reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(Item) != 0) {
    return absl::DataLossError("an array is misaligned");
  }
  return std::span(reinterpret_cast<const Item*>(bytes.data()), bytes.size() / sizeof(Item));
}

inline size_t SectionPadding(size_t size) { return -size % kSectionAlignment; }

template <std::ranges::contiguous_range Array>
void AppendSection(const Array& array, std::string& out) {
  const std::string_view bytes = AsBytes(array);
  const std::uint64_t size[] = {bytes.size()};
  out.append(AsBytes(size)).append(bytes).append(SectionPadding(bytes.size()), '\0');
}

// Removes the first section from `bytes`.
inline absl::StatusOr<std::string_view> TakeSection(std::string_view& bytes) {
  std::uint64_t size = 0;
  if (bytes.size() < sizeof(size)) return absl::DataLossError("a section is missing");
  std::memcpy(&size, bytes.data(), sizeof(size));
  bytes.remove_prefix(sizeof(size));
  if (size > bytes.size() || SectionPadding(size) > bytes.size() - size) {
    return absl::DataLossError("a section is cut short");
  }
  const std::string_view section = bytes.substr(0, size);
  bytes.remove_prefix(size + SectionPadding(size));
  return section;
}

template <class Item>
absl::StatusOr<std::span<const Item>> TakeArray(std::string_view& bytes) {
  const absl::StatusOr<std::string_view> section = TakeSection(bytes);
  if (!section.ok()) return section.status();
  return AsArray<Item>(*section);
}

}  // namespace wordkin
