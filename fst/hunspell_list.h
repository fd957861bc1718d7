// The words of one of Hunspell's .dic files, without their flags.
#pragma once

#include <span>
#include <string_view>

#include "fst/plain_list.h"

namespace wordkin {

// `sample` has the first lines of the text.
bool IsHunspell(std::string_view text, std::span<const std::string_view> sample);

// As ReadPlainList.
absl::Status ReadHunspell(std::string_view source, std::string_view text,
                          absl::FunctionRef<absl::Status(const ListEntry&)> visit);

}  // namespace wordkin
