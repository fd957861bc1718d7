#include "fst/grammar.h"

#include "absl/status/status_macros.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "text/sections.h"

namespace wordkin {

absl::StatusOr<Grammar> Grammar::Parse(std::string_view bytes) {
  Grammar grammar;
  for (Transducer* transducer : {&grammar.analyzer_, &grammar.generator_}) {
    ABSL_ASSIGN_OR_RETURN(const std::string_view section, TakeSection(bytes));
    ABSL_ASSIGN_OR_RETURN(*transducer, Transducer::Parse(section));
  }
  ABSL_ASSIGN_OR_RETURN(grammar.alphabet_, TakeArray<char32_t>(bytes));
  for (const char32_t letter : grammar.alphabet_) {
    if (letter < grammar.common_letters_.size()) grammar.common_letters_.set(letter);
  }
  ABSL_ASSIGN_OR_RETURN(grammar.rules_, TakeArray<RuleInfo>(bytes));
  ABSL_ASSIGN_OR_RETURN(grammar.names_, TakeSection(bytes));
  ABSL_ASSIGN_OR_RETURN(const std::string_view slots, TakeSection(bytes));
  grammar.slots_ = absl::StrSplit(slots, ' ', absl::SkipEmpty());
  ABSL_ASSIGN_OR_RETURN(const auto capitalized, TakeArray<PosSet>(bytes));
  const auto sound = [&](const RuleInfo& rule) { return rule.name_begin <= grammar.names_.size(); };
  if (capitalized.size() != 1 || !std::ranges::all_of(grammar.rules_, sound)) {
    return absl::DataLossError("the table of rules is malformed");
  }
  while (!bytes.empty()) {
    ABSL_ASSIGN_OR_RETURN(const auto clitic, TakeArray<char32_t>(bytes));
    if (clitic.empty()) break;
    grammar.clitics_.emplace_back(clitic.data(), clitic.size());
  }
  if (!bytes.empty()) {
    ABSL_ASSIGN_OR_RETURN(grammar.fingerprints_, TakeArray<std::uint32_t>(bytes));
    if (grammar.fingerprints_.size() != grammar.rules_.size())
      return absl::DataLossError("the rules' fingerprints are malformed");
  }
  grammar.capitalized_ = capitalized[0];
  grammar.has_imports_ =
      std::ranges::count(grammar.rules_, Origin::kImported, &RuleInfo::origin) > 0;
  return grammar;
}

absl::StatusOr<int> Grammar::FindSlot(std::string_view name) const {
  const auto slot = std::ranges::find_if(
      slots_, [&](const std::string& each) { return absl::EqualsIgnoreCase(each, name); });
  if (slot != slots_.end()) return static_cast<int>(slot - slots_.begin());
  return absl::InvalidArgumentError(
      absl::StrCat("unknown slot '", name, "'; the slots are ", absl::StrJoin(slots_, ", ")));
}

}  // namespace wordkin
