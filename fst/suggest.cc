#include "fst/suggest.h"

#include <algorithm>
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace wordkin {
namespace {

constexpr size_t kExamples = 3;

struct Suggestion {
  std::string name;
  int slot = -1;
  Examples examples;
  std::vector<const MissingForms::value_type*> forms;
};

// After what the form adds, so that forms which differ in what they drop share a rule.
std::string NameOf(std::string_view form) {
  const std::vector<std::string_view> pieces = absl::StrSplit(form, ' ');
  const auto parents = std::ranges::count(pieces, "STEM");
  if (parents > 1) return parents == 2 ? "compound" : absl::StrCat("compound-of-", parents);
  const auto added = [](std::string_view piece) {
    return piece[0] == '+' ? absl::StrReplaceAll(piece.substr(1), {{"\"", ""}}) : "";
  };
  const std::string prefix = added(pieces.front());
  const std::string suffix = added(pieces.back());
  if (prefix.empty()) return suffix.empty() ? "shortening" : suffix;
  return absl::StrCat(prefix, "-", suffix.empty() ? "prefix" : suffix);
}

std::string QuotedName(const std::string& name) {
  const auto is_plain = [](std::string_view part) {
    return !part.empty() && std::ranges::all_of(*DecodeUtf8(part), IsAlphanumeric);
  };
  const std::vector<std::string_view> parts = absl::StrSplit(name, '-');
  return std::ranges::all_of(parts, is_plain) ? name : absl::StrCat("\"", name, "\"");
}

std::string Pairs(size_t count) { return absl::StrCat(count, count == 1 ? " pair" : " pairs"); }

std::string WriteForms(Suggestion& suggestion) {
  std::ranges::stable_sort(suggestion.forms, std::greater(),
                           [](const auto* form) { return form->second.size(); });
  std::string text;
  std::vector<std::string> examples;
  for (size_t round = 0; round < kExamples; ++round) {
    for (const auto* form : suggestion.forms) {
      const auto& [key, own] = *form;
      if (round == 0)
        absl::StrAppendFormat(&text, "  form %s%*s! %s\n", key.second,
                              std::max<int>(2, 24 - Width(key.second)), "", Pairs(own.size()));
      if (round >= own.size() || examples.size() == kExamples) continue;
      const Formation& example = *std::next(own.begin(), round)->second;
      const auto quote = [](std::string* out, const Letters& word) { *out += Quoted(word); };
      std::string pair =
          absl::StrCat(absl::StrJoin(example.parents, " & ", quote), " -> ", Quoted(example.word));
      if (example.word.find('"') == Letters::npos) examples.push_back(std::move(pair));
    }
  }
  return examples.empty() ? text
                          : absl::StrCat(text, "  yes  ", absl::StrJoin(examples, ", "), "\n");
}

}  // namespace

absl::StatusOr<std::string> SuggestRules(const Grammar& written, const Lexicon& lexicon,
                                         std::span<const Formation> formations, size_t fewest) {
  ABSL_ASSIGN_OR_RETURN(const MissingForms forms, FindMissingForms(written, formations));
  std::map<std::pair<int, std::string>, Suggestion> by_name;
  for (const auto& form : forms) {
    const int slot = form.first.first;
    const std::string name = NameOf(form.first.second);
    Suggestion& suggestion = by_name.try_emplace({slot, name}, name, slot).first->second;
    suggestion.examples.insert(form.second.begin(), form.second.end());
    suggestion.forms.push_back(&form);
  }
  std::vector<Suggestion> suggestions;
  for (auto& [key, suggestion] : by_name) {
    if (suggestion.examples.size() >= fewest) suggestions.push_back(std::move(suggestion));
  }
  std::ranges::stable_sort(suggestions, std::greater(),
                           [](const Suggestion& suggestion) { return suggestion.examples.size(); });
  std::set<std::string> names;
  for (int rule = 0; rule < std::ssize(written.rules()); ++rule)
    names.emplace(written.RuleName(rule));
  std::string text;
  for (Suggestion& suggestion : suggestions) {
    std::string name = suggestion.name;
    for (int number = 2; !names.insert(name).second; ++number)
      name = absl::StrCat(suggestion.name, "-", number);
    absl::StrAppend(&text, "\nrule ", QuotedName(name), ": ",
                    DescribeRule(written, lexicon, suggestion.slot, suggestion.examples), "  ! ",
                    Pairs(suggestion.examples.size()), "\n", WriteForms(suggestion));
  }
  return text;
}

}  // namespace wordkin
