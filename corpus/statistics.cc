#include "corpus/statistics.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "relations/genealogy.h"

namespace wordkin {
namespace {

using Group = Statistics::Group;
using Groups = absl::flat_hash_map<std::string, Group>;

constexpr size_t kExamples = 5;
// Words whose ancestors are in memory together.
constexpr size_t kBatch = 20'000;

struct Type {
  std::string_view lemma, word_class, rule;
  size_t tokens = 0;
};

void Add(const Type& type, Group& group) {
  ++group.types;
  group.tokens += type.tokens;
  group.hapaxes += type.tokens == 1 ? 1 : 0;
  if (group.examples.size() < kExamples) group.examples.emplace_back(type.lemma);
}

// The most frequent first. A lemma counts once, with the analysis that most of its tokens got.
std::vector<Type> TypesOf(const TypeCounts& counts) {
  std::vector<Type> types;
  for (const auto& [key, tokens] : counts) {
    const std::array<std::string_view, 3> cells = absl::StrSplit(key, '\t');
    types.push_back({cells[0], cells[1], cells[2], tokens});
  }
  std::ranges::sort(types, {}, [](const Type& type) {
    return std::tuple(type.lemma, ~type.tokens, type.rule, type.word_class);
  });
  size_t kept = 0;
  for (const Type& type : types) {
    if (kept > 0 && types[kept - 1].lemma == type.lemma) {
      types[kept - 1].tokens += type.tokens;
    } else {
      types[kept++] = type;
    }
  }
  types.resize(kept);
  std::ranges::stable_sort(types, std::greater(), &Type::tokens);
  return types;
}

std::vector<Group> Largest(Groups groups, size_t count) {
  std::vector<Group> list;
  for (auto& [key, group] : groups) list.push_back(std::move(group));
  std::ranges::sort(list, [](const Group& a, const Group& b) {
    return std::tie(b.types, b.tokens, a.name, a.word_class) <
           std::tie(a.types, a.tokens, b.name, b.word_class);
  });
  list.resize(std::min(list.size(), count));
  return list;
}

}  // namespace

Statistics Statistics::Of(const TypeCounts& counts, const Engine& engine, const Options& options,
                          size_t max_families) {
  const std::vector<Type> types = TypesOf(counts);
  Statistics statistics;
  Groups rules, families;
  for (const Type& type : types) {
    Add(type, statistics.all);
    Group& rule = rules[absl::StrCat(type.rule, "\t", type.word_class)];
    rule.name = type.rule;
    rule.word_class = type.word_class;
    Add(type, rule);
  }
  for (size_t begin = 0; max_families > 0 && begin < types.size(); begin += kBatch) {
    const std::span batch = std::span(types).subspan(begin, std::min(kBatch, types.size() - begin));
    std::vector<std::string> lemmas;
    for (const Type& type : batch) lemmas.emplace_back(type.lemma);
    const Genealogy genealogy(engine, lemmas, options);
    for (const Type& type : batch) {
      const std::string& root =
          genealogy.lexemes()[genealogy.MainRoot(genealogy.IndexOf(type.lemma))].word;
      Group& family = families[root];
      family.name = root;
      Add(type, family);
    }
  }
  statistics.rules = Largest(std::move(rules), SIZE_MAX);
  statistics.families = Largest(std::move(families), max_families);
  return statistics;
}

Statistics::Table Statistics::RuleTable() const {
  Table table = {
      {"rule", "class", "types", "tokens", "hapaxes", "potential", "expanding", "examples"}};
  for (const Group& rule : rules) {
    table.push_back({rule.name, rule.word_class, absl::StrCat(rule.types),
                     absl::StrCat(rule.tokens), absl::StrCat(rule.hapaxes),
                     absl::StrFormat("%.6f", rule.Potential()),
                     absl::StrFormat("%.6f", Expanding(rule)), absl::StrJoin(rule.examples, ", ")});
  }
  return table;
}

Statistics::Table Statistics::FamilyTable() const {
  Table table = {{"root", "types", "tokens", "examples"}};
  for (const Group& family : families) {
    table.push_back({family.name, absl::StrCat(family.types), absl::StrCat(family.tokens),
                     absl::StrJoin(family.examples, ", ")});
  }
  return table;
}

}  // namespace wordkin
