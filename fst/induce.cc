#include "fst/induce.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "absl/status/status_macros.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "text/align.h"

namespace wordkin {
namespace {

constexpr int kMinStem = 3;
// A slot has few rules and the lexicon vets their output, so there one example is worth a rule.
constexpr size_t kMinExamples = 2;
constexpr size_t kMinSlotExamples = 1;
// A part of speech is named if this share of a rule's words can have it.
constexpr double kMinPosShare = 0.3;

// The `form` line that turns the parents into the word, if each keeps enough letters.
std::optional<std::string> FormOf(const Grammar& grammar, const Formation& formation) {
  std::vector<std::string> pieces;
  bool writable = formation.parents.size() <= kMaxParents;
  const auto add = [&](char sign, LettersView letters) {
    if (letters.empty()) return;
    for (const char32_t letter : letters) writable &= grammar.LabelOf(letter) != kOther;
    writable &= letters.find_first_of(U" \"") == LettersView::npos;
    pieces.push_back(sign + Quoted(letters));
  };
  const Letters word = Fold(formation.word);
  LettersView rest = word;
  for (const Letters& cased : formation.parents) {
    const Letters parent = Fold(cased);
    const Runs runs = Align(parent, rest);
    if (runs.empty()) return std::nullopt;
    const Run stem = std::ranges::max(runs, {}, &Run::size);
    if (stem.source_begin > 0 || stem.size < std::min<int>(kMinStem, std::ssize(parent))) {
      return std::nullopt;
    }
    add('+', rest.substr(0, stem.target_begin));
    if (&cased != formation.parents.data()) pieces.emplace_back("&");
    pieces.emplace_back("STEM");
    add('-', LettersView(parent).substr(stem.size));
    rest.remove_prefix(stem.target_end());
  }
  add('+', rest);
  if (!writable || pieces.size() == 1) return std::nullopt;
  return absl::StrJoin(pieces, " ");
}

// `parent` is an index, or negative for the word itself.
std::string PosOf(const Grammar& grammar, const Lexicon& lexicon, const Examples& examples,
                  int parent) {
  std::vector<PosSet> sets;
  for (const auto& [word, example] : examples) {
    const Letters& letters = parent < 0 ? word : example->parents[parent];
    const Form* form = lexicon.FindForm(lexicon.Find(Fold(letters)), letters);
    PosSet set = form == nullptr ? 0 : form->pos & kAnyPos;
    if (set == 0 && grammar.CapitalizesNouns()) {
      set = IsUpper(letters[0]) ? grammar.capitalized() : kAnyPos & ~grammar.capitalized();
    }
    if (set != 0) sets.push_back(set);
  }
  std::vector<std::string_view> names;
  for (size_t bit = 0; bit < kPosNames.size(); ++bit) {
    const auto count = std::ranges::count_if(sets, [&](PosSet set) { return (set >> bit) & 1; });
    if (static_cast<double>(count) > kMinPosShare * static_cast<double>(sets.size())) {
      names.push_back(kPosNames[bit]);
    }
  }
  return names.empty() ? "any" : absl::StrJoin(names, "|");
}

}  // namespace

std::string DescribeRule(const Grammar& grammar, const Lexicon& lexicon, int slot,
                         const Examples& examples) {
  std::vector<std::string> from;
  for (int i = 0; i < std::ssize(examples.begin()->second->parents); ++i) {
    from.push_back(PosOf(grammar, lexicon, examples, i));
  }
  return absl::StrFormat("%s -> %s%s", absl::StrJoin(from, " & "),
                         PosOf(grammar, lexicon, examples, -1),
                         slot < 0 ? "" : ", " + grammar.slots()[slot]);
}

absl::StatusOr<std::vector<int>> FindRules(const Grammar& grammar, const Formation& formation,
                                           Lattice& lattice) {
  ABSL_RETURN_IF_ERROR(
      lattice.Retrieve(grammar, {}, Fold(formation.word), Lattice::Pruning::kNone));
  std::vector<Letters> parents;
  for (const Letters& parent : formation.parents) parents.push_back(Fold(parent));
  std::vector<int> rules;
  for (const Lattice::Path& path : lattice.paths()) {
    if (lattice.Writes(path, parents)) rules.push_back(path.rule);
  }
  return rules;
}

absl::StatusOr<bool> Makes(const Grammar& grammar, const Formation& formation, Lattice& lattice) {
  ABSL_ASSIGN_OR_RETURN(const std::vector<int> rules, FindRules(grammar, formation, lattice));
  return std::ranges::any_of(rules, [&](int rule) {
    return formation.slot < 0 || grammar.rules()[rule].slot == formation.slot;
  });
}

absl::StatusOr<MissingForms> FindMissingForms(const Grammar& written,
                                              std::span<const Formation> formations) {
  MissingForms edits;
  Lattice lattice;
  for (const Formation& formation : formations) {
    ABSL_ASSIGN_OR_RETURN(const bool covered, Makes(written, formation, lattice));
    if (covered) continue;
    if (const std::optional<std::string> form = FormOf(written, formation)) {
      edits[{formation.slot, *form}].emplace(formation.word, &formation);
    }
  }
  return edits;
}

absl::StatusOr<std::string> InduceRules(const Grammar& written, const Lexicon& lexicon,
                                        std::span<const Formation> formations) {
  ABSL_ASSIGN_OR_RETURN(const MissingForms edits, FindMissingForms(written, formations));
  std::string text =
      "! Generated by `wordkin train` from pairs that the written rules miss. Do not edit.\n"
      "induced\n";
  for (const auto& [edit, examples] : edits) {
    const auto& [slot, form] = edit;
    if (examples.size() < (slot < 0 ? kMinExamples : kMinSlotExamples)) continue;
    absl::StrAppendFormat(&text, "\nrule \"%s:%s\": %s, weight %.1f  ! %d seen\n  form %s\n",
                          slot < 0 ? "induced" : written.slots()[slot],
                          absl::StrReplaceAll(form, {{"STEM", "X"}, {" ", ""}, {"\"", ""}}),
                          DescribeRule(written, lexicon, slot, examples),
                          2 + std::log1p(8.0 / static_cast<double>(examples.size())),
                          examples.size(), form);
  }
  return text;
}

}  // namespace wordkin
