#include "corpus/tagger.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"

namespace wordkin {
namespace {

void SetKey(char style, const Token& token, std::string& key) {
  key.resize(5 + token.language.size() + token.lemma.size() + token.form.size());
  char* next = key.data();
  *next++ = style;
  *next++ = static_cast<char>(token.role);
  *next++ = static_cast<char>(token.pos);
  // No UTF-8 has this byte.
  *(next = std::ranges::copy(token.language, next).out) = '\xFF';
  *(next = std::ranges::copy(token.lemma, next + 1).out) = '\xFF';
  std::ranges::copy(token.form, next + 1);
}

}  // namespace

absl::Status Tagger::Tag(Chunk& chunk, char style, Render render) {
  // Of an annotation in the chunk's text of them, which still grows.
  using Place = std::pair<size_t, size_t>;
  std::string& text = chunk.annotations = render({});
  std::vector<Place> places(chunk.slots.size(), {0, text.size()});
  absl::flat_hash_map<std::string, size_t> numbers;  // Of the new types.
  std::vector<Token> types;
  std::vector<std::pair<size_t, size_t>> waiting;  // A slot and its type.
  std::string key;
  for (size_t i = 0; i < chunk.slots.size(); ++i) {
    const Token& token = chunk.slots[i].token;
    if (token.role == Token::Role::kAlone) continue;
    SetKey(style, token, key);
    if (const size_t begin = text.size(); cache_ && cache_->Find(key, text)) {
      places[i] = {begin, text.size() - begin};
      continue;
    }
    const auto [number, added] = numbers.try_emplace(key, types.size());
    if (added) types.push_back(token);
    waiting.emplace_back(i, number->second);
  }
  const std::vector<Answers> answers = analyzer_.Run(types);
  std::vector<Place> fresh(types.size());
  for (const auto& [its_key, type] : numbers) {
    if (absl::IsInvalidArgument(answers[type].status())) continue;
    if (absl::IsResourceExhausted(answers[type].status())) continue;
    if (!answers[type].ok()) return answers[type].status();
    const std::string annotation = render(*answers[type]);
    fresh[type] = {text.size(), annotation.size()};
    text += annotation;
    if (cache_) cache_->Insert(its_key, annotation);
  }
  for (const auto& [slot, type] : waiting) {
    if (absl::IsResourceExhausted(answers[type].status())) {
      ++chunk.past_limits;
      continue;
    }
    places[slot] = fresh[type];
    if (!answers[type].ok())
      chunk.problems.push_back({chunk.slots[slot].line, answers[type].status()});
  }
  std::ranges::stable_sort(chunk.problems, {}, &Chunk::Problem::line);
  for (size_t i = 0; i < places.size(); ++i)
    chunk.slots[i].annotation = {text.data() + places[i].first, places[i].second};
  return absl::OkStatus();
}

}  // namespace wordkin
