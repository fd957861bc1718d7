#include "relations/family.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "hybrid/pack.h"

namespace wordkin {
namespace {

bool AreUsual(const Engine& engine, const Options& options) {
  return options.system == System::kHybrid && options.proposals && !options.min_confidence &&
         engine.UsesCore(options) == engine.UsesCore({});
}

}  // namespace

Families::Additions::Additions(Genealogy genealogy)
    : genealogy_(std::move(genealogy)), children_(genealogy_.lexemes().size()) {
  for (size_t child = 0; child < children_.size(); ++child) {
    for (const size_t parent : genealogy_.lexemes()[child].parents)
      children_[parent].push_back(child);
  }
}

void Families::Additions::AppendChildren(const Answer& parent,
                                         std::vector<Answer>& children) const {
  const std::optional<size_t> index = genealogy_.Find({parent.word, parent.homograph});
  if (!index) return;
  for (const size_t child : children_[*index])
    children.push_back(genealogy_.lexemes()[child].answer);
}

Families::Families(const Engine& engine, const Options& options)
    : engine_(engine), options_(options), known_({engine, engine.KnownWords(), options}) {
  absl::StatusOr<FamilyIndex> index = FamilyIndex::Parse(engine.pack().families);
  if (!index.ok() || !AreUsual(engine, options)) {
    bytes_ = std::make_shared<std::string>(FamilyIndex::Compile(engine, options));
    index = FamilyIndex::Parse(*bytes_);
  }
  index_ = *index;
}

void Families::AppendIndexed(const Answer& parent, std::vector<Answer>& children) const {
  const AnswerTable& table = index_.table();
  for (const size_t child : index_.Children(parent.word, parent.homograph)) {
    if (child >= table.rows().size()) continue;
    const AnswerTable::Row& row = table.rows()[child];
    Answer answer = table.Read(row, Word::Parse(table.WordOf(row)).value_or(Word()));
    if (!known_.genealogy().Find({answer.word, answer.homograph}))
      children.push_back(std::move(answer));
  }
}

std::vector<Answer> Families::Of(const std::string& lemma) const {
  const Additions own({engine_, {&lemma, 1}, options_});
  std::vector<Answer> family = {own.genealogy().lexemes()[own.genealogy().MainRoot(0)].answer};
  absl::flat_hash_set<LexemeName> listed = {{family[0].word, family[0].homograph}};
  std::vector<Answer> children;
  for (size_t at = 0; at < family.size(); children.clear()) {
    for (; at < family.size(); ++at) {
      own.AppendChildren(family[at], children);
      known_.AppendChildren(family[at], children);
      AppendIndexed(family[at], children);
    }
    std::ranges::stable_sort(children, {}, &Answer::word);
    for (Answer& child : children) {
      if (listed.insert({child.word, child.homograph}).second) family.push_back(std::move(child));
    }
  }
  return family;
}

}  // namespace wordkin
