#include "tools/workbench/diff.h"

#include <algorithm>
#include <bit>
#include <map>

#include "absl/container/flat_hash_set.h"
#include "relations/paradigm.h"
#include "text/hash.h"

namespace wordkin {
namespace {

struct Question {
  std::string input;
  std::string slot;
  const GoldItem* gold = nullptr;
};

// Equal for two grammars if they give the question the same paths, in any order.
std::uint64_t Signature(const Build& build, const Question& question, Lattice& lattice) {
  const Grammar& grammar = build.grammar();
  const Letters folded = Fold(*DecodeUtf8(question.input));
  const int slot = grammar.FindSlot(question.slot).value_or(-1);
  if (!(question.slot.empty()
            ? lattice.Retrieve(grammar, build.lexicon(), folded, Lattice::UsualPruning(grammar))
                  .ok()
            : slot >= 0 && lattice.Derive(grammar, build.lexicon(), folded, slot).ok())) {
    return 0;
  }
  std::uint64_t sum = Hash(grammar.capitalized());
  for (const Lattice::Path& path : lattice.paths()) {
    const Grammar::RuleInfo& rule = grammar.rules()[path.rule];
    std::uint64_t hash = Hash(grammar.RuleName(path.rule), std::bit_cast<int>(path.weight),
                              path.exception, rule.to, std::bit_cast<int>(rule.from));
    for (const Lattice::Output& output : path.outputs())
      hash = Hash(hash, lattice.Spelling(output), output.entry == nullptr);
    sum += hash;
  }
  return sum;
}

std::vector<Question> Questions(const Build& before, const Build& after,
                                std::span<const ListedWord> words, std::span<const Gold> golds) {
  std::vector<Question> questions;
  absl::flat_hash_set<std::pair<std::string, std::string>> seen;
  const auto ask = [&](const Question& question) {
    if (seen.emplace(question.input, question.slot).second) questions.push_back(question);
  };
  for (const Gold& gold : golds) {
    for (const GoldItem& item : gold.items) ask({item.input, item.slot, &item});
  }
  std::map<std::string, PosSet> slots;
  for (const Build* build : {&before, &after}) {
    const std::vector<std::string>& names = build->syntax->slots;
    for (int slot = 0; slot < std::ssize(names); ++slot)
      slots[names[slot]] |= BasesOf(build->grammar(), slot);
    for (const Rule& rule : build->syntax->rules) {
      for (const auto* pairs : {&rule.examples, &rule.counterexamples, &rule.exceptions}) {
        for (const Pair& pair : *pairs) {
          if (!pair.word.letters.empty()) ask({ToUtf8(pair.word.letters)});
          if (rule.slot >= 0) ask({ToUtf8(pair.parents[0].letters), names[rule.slot]});
        }
      }
    }
  }
  std::erase_if(slots, [&](const auto& slot) {
    return !before.engine.CheckSlot(slot.first).ok() || !after.engine.CheckSlot(slot.first).ok();
  });
  for (const ListedWord& word : words) ask({ToUtf8(word.letters)});
  for (const ListedWord& word : words) {
    const Form* form = after.lexicon().FindForm(after.lexicon().Find(word.folded), word.letters);
    for (const auto& [slot, bases] : slots) {
      if (Serves(form == nullptr ? 0 : form->pos, bases)) ask({ToUtf8(word.letters), slot});
    }
  }
  return questions;
}

}  // namespace

std::vector<Change> Compare(const Build& before, const Build& after,
                            std::span<const ListedWord> words, std::span<const Gold> golds) {
  std::vector<Question> questions = Questions(before, after, words, golds);
  // With the same weights and words, only a question whose lattice differs can get another answer.
  Lattice lattices[2];
  if (before.rest == after.rest) {
    std::erase_if(questions, [&](const Question& each) {
      return Signature(before, each, lattices[0]) == Signature(after, each, lattices[1]);
    });
  }
  std::vector<Change> changes;
  for (const Task task : {Task::kRetrieve, Task::kDerive}) {
    std::vector<const Question*> own;
    std::vector<Cell> cells;
    for (const Question& question : questions) {
      if (question.slot.empty() != (task == Task::kRetrieve)) continue;
      own.push_back(&question);
      cells.push_back({question.input, question.slot});
    }
    const std::vector<Answers> olds = before.engine.Run(task, cells, {.lemmas = true});
    const std::vector<Answers> news = after.engine.Run(task, cells, {.lemmas = true});
    for (size_t i = 0; i < own.size(); ++i) {
      const auto best = [](const Answers& answers) {
        return answers.ok() ? (*answers)[0] : Answer();
      };
      Change change{own[i]->input, own[i]->slot, best(olds[i]), best(news[i])};
      if (AnswerText(task, change.before) == AnswerText(task, change.after)) continue;
      const auto right = [&](const Answer& answer) {
        return own[i]->gold != nullptr &&
               std::ranges::count(own[i]->gold->answers, AnswerText(task, answer)) > 0;
      };
      if (right(change.before) != right(change.after))
        change.verdict = right(change.after) ? "fixed" : "broken";
      changes.push_back(std::move(change));
    }
  }
  return changes;
}

}  // namespace wordkin
