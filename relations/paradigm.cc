#include "relations/paradigm.h"

#include <algorithm>

#include "hybrid/pack.h"
#include "hybrid/pipeline/casing.h"

namespace wordkin {
namespace {

// Of either direction.
constexpr int kAnswers = 4;
// A word may have a nearer parent than its base (unkindness: unkind, kind), and the ranking of its
// parents is not certain. So this much belief in a link is as good as full.
constexpr float kEnoughBelief = 0.3F;

const Form* FormOf(const Lexicon& lexicon, std::string_view text) {
  const Word word = Word::Parse(text).value_or(Word());
  return FormWithInitial(lexicon, lexicon.Find(word.folded), word.casing != Casing::kLower);
}

PosSet PosOf(const Form* form) {
  return form == nullptr || (form->pos & kAnyPos) == 0 ? kAnyPos : form->pos;
}

// A form of another word does not attest this one.
bool IsAttested(const Lexicon& lexicon, std::string_view word) {
  const Form* form = FormOf(lexicon, word);
  return form != nullptr && (form->lists != 0 || (form->pos & kInflected) == 0);
}

float Belief(std::span<const Answer> analyses, const std::string& base) {
  float belief = 0;
  for (const Answer& analysis : analyses) {
    if (analysis.word_class == WordClass::kDerivative && analysis.parents[0].word == base) {
      belief += analysis.confidence;
    }
  }
  return std::min(1.0F, belief / kEnoughBelief);
}

// The best answers, and further ones only where `wants_more` says so of an input's index and its
// best answer. The search for those takes several times as long.
std::vector<Answers> AskAsNeeded(const Engine& engine, Task task, std::span<const Cell> cells,
                                 const Options& given, const auto& wants_more) {
  // The narrow ranker has too little confidence in words from new bases, and would leave gaps.
  const bool narrow = given.narrow && task == Task::kRetrieve;
  Options options{.system = given.system, .lemmas = true, .core = given.core, .narrow = narrow};
  std::vector<Answers> answers = engine.Run(task, cells, options);
  std::vector<Cell> again;
  std::vector<Answers*> places;
  for (size_t i = 0; i < cells.size(); ++i) {
    if (!answers[i].ok() || answers[i]->empty() || !wants_more(i, answers[i]->front())) continue;
    again.push_back(cells[i]);
    places.push_back(&answers[i]);
  }
  auto place = places.begin();
  options.top = kAnswers;
  for (Answers& more : engine.Run(task, again, options)) **place++ = std::move(more);
  return answers;
}

// A word that two slots claim goes to the surer one.
void KeepEachWordOnce(std::vector<ParadigmCell>& paradigm) {
  for (ParadigmCell& cell : paradigm) {
    const auto outranks = [&](const ParadigmCell& other) {
      return other.answer.word == cell.answer.word &&
             other.answer.confidence > cell.answer.confidence;
    };
    if (std::ranges::any_of(paradigm, outranks)) cell = {cell.slot};
  }
}

}  // namespace

PosSet BasesOf(const Grammar& grammar, int slot) {
  PosSet shared = kAnyPos;
  PosSet either = 0;
  for (const Grammar::RuleInfo& rule : grammar.rules()) {
    if (rule.slot != slot) continue;
    if (rule.origin != Origin::kInduced) shared &= rule.from[0];
    either |= rule.from[0];
  }
  return shared != 0 ? shared & either : either;
}

std::vector<std::vector<ParadigmCell>> MakeParadigms(const Engine& engine,
                                                     std::span<const std::string> bases,
                                                     const Options& options) {
  const Pack& pack = engine.pack();
  std::vector<std::vector<ParadigmCell>> paradigms;
  std::vector<Cell> cells;
  std::vector<std::pair<size_t, int>> places;  // Of the cells: base and slot.
  std::vector<PosSet> takes;                   // For each slot.
  for (int slot = 0; slot < std::ssize(pack.grammar.slots()); ++slot) {
    takes.push_back(BasesOf(pack.grammar, slot));
  }
  for (const std::string& base : bases) {
    const PosSet pos = PosOf(FormOf(pack.lexicon, base));
    std::vector<ParadigmCell>& paradigm = paradigms.emplace_back();
    for (const std::string& slot : pack.grammar.slots()) {
      const int index = static_cast<int>(paradigm.size());
      paradigm.push_back({slot});
      if ((pos & takes[index]) == 0) continue;
      cells.push_back({base, slot});
      places.emplace_back(paradigms.size() - 1, index);
    }
  }
  const float threshold = options.min_confidence.value_or(kGapConfidence);
  // No answer is surer than the best one, or than what that leaves over.
  const auto leaves_room = [&](size_t, const Answer& best) {
    return best.confidence >= threshold && 1.001F - best.confidence >= threshold;
  };
  std::vector<Answers> derived = AskAsNeeded(engine, Task::kDerive, cells, options, leaves_room);
  std::vector<Cell> words;
  std::vector<const std::string*> their_bases;
  for (size_t i = 0; i < cells.size(); ++i) {
    if (!derived[i].ok()) derived[i].emplace();
    std::erase_if(*derived[i], [&](const Answer& answer) { return answer.confidence < threshold; });
    for (const Answer& answer : *derived[i]) {
      words.push_back({answer.word});
      their_bases.push_back(&bases[places[i].first]);
    }
  }
  const auto unconvinced = [&](size_t i, const Answer& best) {
    return Belief({&best, 1}, *their_bases[i]) < 1;
  };
  const std::vector<Answers> retrieved =
      AskAsNeeded(engine, Task::kRetrieve, words, options, unconvinced);
  auto analyses = retrieved.begin();
  for (size_t i = 0; i < cells.size(); ++i) {
    const auto [base, slot] = places[i];
    ParadigmCell& cell = paradigms[base][slot];
    for (Answer& answer : *derived[i]) {
      answer.confidence *= analyses->ok() ? Belief(**analyses, bases[base]) : 0;
      ++analyses;
      if (answer.confidence < threshold || answer.confidence <= cell.answer.confidence) continue;
      cell.standing =
          IsAttested(pack.lexicon, answer.word) ? Standing::kAttested : Standing::kPossible;
      cell.answer = answer;
    }
  }
  std::ranges::for_each(paradigms, KeepEachWordOnce);
  return paradigms;
}

}  // namespace wordkin
