#include "text/affixes.h"

#include "absl/strings/str_cat.h"
#include "text/align.h"

namespace wordkin {

AffixChange AffixChange::Between(LettersView from, LettersView to) {
  const Runs runs = Align(from, to);
  const Run first = runs.empty() ? Run() : runs.front();
  const Run last = runs.empty() ? Run() : runs.back();
  return {Letters(from.substr(0, first.source_begin)), Letters(to.substr(0, first.target_begin)),
          Letters(from.substr(last.source_end())), Letters(to.substr(last.target_end()))};
}

std::optional<Letters> AffixChange::Apply(LettersView from) const {
  const size_t removed = old_start.size() + old_end.size();
  if (removed >= from.size() || !from.starts_with(old_start) || !from.ends_with(old_end)) return {};
  return new_start + Letters(from.substr(old_start.size(), from.size() - removed)) + new_end;
}

std::string AffixChange::Added() const {
  if (new_start.empty()) return new_end.empty() ? "none" : absl::StrCat("-", ToUtf8(new_end));
  return absl::StrCat(ToUtf8(new_start), new_end.empty() ? "-" : "- -", ToUtf8(new_end));
}

}  // namespace wordkin
