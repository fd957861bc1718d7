// Searches short texts for many bytes at once, where a call of memchr for each would take longer.
#pragma once

#include <string_view>
#include <vector>

namespace wordkin {

// Sets `fields`, which formats use over and over.
void SplitAtTabs(std::string_view line, std::vector<std::string_view>& fields);

// Whether it has a quotation mark, a backslash or a control character.
bool NeedsJsonEscape(std::string_view text);

}  // namespace wordkin
