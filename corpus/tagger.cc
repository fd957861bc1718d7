#include "corpus/tagger.h"

#include <algorithm>

namespace wordkin {
namespace {

struct Annotations {
  Annotations(AnswerCache* cache, size_t tokens) : batch(cache, tokens) {}

  AnswerCache::Batch batch;
  std::string plain;  // Of a token that is left alone.
};

}  // namespace

absl::Status Tagger::Tag(Chunk& chunk, char style, Render render) {
  const auto kept = std::make_shared<Annotations>(cache_ ? &*cache_ : nullptr, chunk.slots.size());
  kept->plain = render({});
  chunk.annotations = kept;
  AnswerCache::Batch& batch = kept->batch;
  std::vector<Chunk::Slot*> asked;
  asked.reserve(chunk.slots.size());
  for (Chunk::Slot& slot : chunk.slots) {
    const Token& token = slot.token;
    slot.annotation = kept->plain;
    if (token.role == Token::Role::kAlone) continue;
    const char head[] = {style, static_cast<char>(token.role), static_cast<char>(token.pos)};
    constexpr std::string_view kNoUtf8 = "\xFF";
    batch.Add({{head, sizeof(head)}, token.language, kNoUtf8, token.lemma, kNoUtf8, token.form});
    asked.push_back(&slot);
  }
  std::vector<Token> types;
  for (const size_t i : batch.FindMissing()) types.push_back(asked[i]->token);
  const std::vector<Answers> answers = analyzer_.Run(types);
  for (size_t type = 0; type < types.size(); ++type) {
    const absl::Status& status = answers[type].status();
    if (status.ok()) {
      batch.Set(type, render(*answers[type]));
    } else if (!absl::IsInvalidArgument(status) && !absl::IsResourceExhausted(status)) {
      return status;
    }
  }
  batch.Commit();
  for (size_t i = 0; i < asked.size(); ++i) {
    if (const std::optional<std::string_view> text = batch.TextOf(i)) {
      asked[i]->annotation = *text;
    } else if (const absl::Status& status = answers[batch.MissingFor(i)].status();
               absl::IsResourceExhausted(status)) {
      ++chunk.past_limits;
    } else {
      asked[i]->annotation = {};
      chunk.problems.push_back({asked[i]->line, status});
    }
  }
  std::ranges::stable_sort(chunk.problems, {}, &Chunk::Problem::line);
  return absl::OkStatus();
}

}  // namespace wordkin
