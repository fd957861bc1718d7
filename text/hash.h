// A hash that is the same on every machine and in every release. Stored weights depend on it: it
// names the combiner's features.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace wordkin {

template <class Number>
  requires std::is_integral_v<Number> || std::is_enum_v<Number>
constexpr std::uint64_t Mix(std::uint64_t state, Number number) {
  state = (state ^ static_cast<std::uint64_t>(number)) * 0x9E3779B97F4A7C15;
  return (state ^ (state >> 29)) + 1;
}

template <class Letter>
constexpr std::uint64_t Mix(std::uint64_t state, std::basic_string_view<Letter> text) {
  for (const Letter letter : text) {
    state = Mix(state, static_cast<std::make_unsigned_t<Letter>>(letter));
  }
  return Mix(state, text.size());
}

// Takes integers, enumerators and string views.
template <class... Items>
constexpr std::uint64_t Hash(const Items&... items) {
  std::uint64_t state = 0x2545F4914F6CDD1D;
  ((state = Mix(state, items)), ...);
  return state;
}

}  // namespace wordkin
