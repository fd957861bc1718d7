#include "relations/genealogy.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "hybrid/pack.h"
#include "hybrid/pipeline/withholding.h"

namespace wordkin {
namespace {

// One guess upon another can go on for ever, unless the words get shorter.
bool IsRunaway(const Lexicon& lexicon, const std::string& word, const Answer& answer) {
  const auto unknown = [&](const std::string& text) {
    return lexicon.Find(Fold(DecodeUtf8(text).value_or(Letters()))) == nullptr;
  };
  const std::string& parent = answer.parents.back().word;
  return answer.rule != "known" && parent.size() > word.size() && answer.confidence < 0.5F &&
         unknown(parent) && unknown(word);
}

std::vector<LexemeName> Commonest(std::span<const std::string> lemmas) {
  std::vector<LexemeName> names;
  for (const std::string& lemma : lemmas) names.push_back({lemma});
  return names;
}

}  // namespace

std::vector<LexemeName> NamesInCore(const AnswerTable& core) {
  std::vector<LexemeName> names;
  for (const AnswerTable::Row& row : core.rows()) {
    if ((row.flags & AnswerTable::kAlternative) != 0) continue;
    const std::span rows = core.Find(core.WordOf(row));
    const auto first = std::ranges::find(rows, row.homograph, &AnswerTable::Row::homograph);
    if (first == rows.end()) continue;
    names.emplace_back(std::string(core.WordOf(row)), row.homograph, &*first == &row ? 0 : row.pos);
  }
  return names;
}

Genealogy::Genealogy(const Engine& engine, std::span<const std::string> lemmas,
                     const Options& options)
    : Genealogy(engine, Commonest(lemmas), options) {}

Genealogy::Genealogy(const Engine& engine, std::span<const LexemeName> names, Options options) {
  options.top = 1;
  options.lemmas = true;
  const float sure = engine.UsesCore(options) && !options.min_confidence ? kSureLink : 0;
  std::vector<LexemeName> pending;
  const auto add = [&](const LexemeName& name) {
    const auto [place, added] = indices_.try_emplace(name, lexemes_.size());
    if (added) lexemes_.push_back({pending.emplace_back(name).word});
    return place->second;
  };
  std::ranges::for_each(names, add);
  std::vector<std::vector<size_t>> wanted;
  while (!pending.empty()) {
    const std::vector<LexemeName> asked = std::exchange(pending, {});
    std::vector<Cell> cells;
    for (const auto& [word, homograph, pos] : asked) cells.push_back({word, {}, pos, homograph});
    for (Answers& answers : engine.Run(Task::kRetrieve, cells, options)) {
      const size_t index = wanted.size();
      std::vector<size_t>& parents = wanted.emplace_back();
      // An ancestor that is no word to the engine, such as one past the longest, is a root.
      if (!answers.ok() || answers->empty()) continue;
      Answer& answer = answers->front();
      if (answer.word_class != WordClass::kUnmotivated &&
          (answer.core || answer.confidence >= sure) &&
          !IsRunaway(engine.pack().lexicon, lexemes_[index].word, answer)) {
        for (const Parent& parent : answer.parents)
          parents.push_back(add({parent.word, parent.homograph}));
      }
      lexemes_[index].answer = std::move(answer);
    }
  }
  Link(wanted);
}

std::optional<size_t> Genealogy::Find(const LexemeName& name) const {
  const auto place = indices_.find(name);
  return place == indices_.end() ? std::nullopt : std::optional(place->second);
}

// From the surest link down, each is kept unless it would close a cycle.
void Genealogy::Link(const std::vector<std::vector<size_t>>& wanted) {
  std::vector<size_t> order(lexemes_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) {
    return std::pair<float, std::string_view>(-lexemes_[i].answer.confidence, lexemes_[i].word);
  });
  std::vector<size_t> last_search(lexemes_.size(), SIZE_MAX);
  for (const size_t child : order) {
    std::vector<size_t> pending = wanted[child];
    while (!pending.empty() && pending.back() != child) {
      const size_t ancestor = pending.back();
      pending.pop_back();
      if (std::exchange(last_search[ancestor], child) == child) continue;
      std::ranges::copy(lexemes_[ancestor].parents, std::back_inserter(pending));
    }
    if (pending.empty()) lexemes_[child].parents = wanted[child];
    Lexeme& lexeme = lexemes_[child];
    if (lexeme.parents.empty() && lexeme.answer.word_class != WordClass::kUnmotivated) {
      Abstain(lexeme.word, lexeme.answer);
    }
  }
}

absl::StatusOr<std::vector<Genealogy::Node>> Genealogy::Tree(size_t lexeme) const {
  std::vector<Node> nodes;
  for (std::vector<Node> pending = {{lexeme}}; !pending.empty();) {
    if (nodes.size() == kMaxTreeSize) {
      return absl::ResourceExhaustedError(
          absl::StrCat("the tree has more than ", kMaxTreeSize, " words"));
    }
    const Node node = nodes.emplace_back(pending.back());
    pending.pop_back();
    for (const size_t parent : lexemes_[node.lexeme].parents | std::views::reverse) {
      pending.push_back({parent, node.depth + 1});
    }
  }
  return nodes;
}

absl::StatusOr<std::vector<std::string>> Genealogy::Expand(const Answer& answer,
                                                           Reach reach) const {
  if (answer.word_class == WordClass::kUnmotivated) return std::vector{answer.parents[0].word};
  std::vector<std::string> words;
  for (const Parent& parent : answer.parents) {
    ABSL_ASSIGN_OR_RETURN(const std::vector<Node> tree,
                          Tree(indices_.at({parent.word, parent.homograph})));
    for (const Node& node : tree) {
      const Lexeme& lexeme = lexemes_[node.lexeme];
      if (reach == Reach::kAll || lexeme.parents.empty()) words.push_back(lexeme.word);
    }
  }
  return words;
}

size_t Genealogy::MainRoot(size_t lexeme) const {
  while (!lexemes_[lexeme].parents.empty()) lexeme = lexemes_[lexeme].parents.back();
  return lexeme;
}

}  // namespace wordkin
