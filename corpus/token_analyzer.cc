#include "corpus/token_analyzer.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "corpus/lemmas.h"
#include "hybrid/pack.h"
#include "hybrid/pipeline/casing.h"

namespace wordkin {
namespace {

using Role = Token::Role;

// A short text as a number, which is quicker to compare. Longer ones are all 0.
struct ShortText {
  constexpr ShortText(const char* text) : ShortText(std::string_view(text)) {}  // NOLINT: implicit.
  constexpr explicit ShortText(std::string_view text) {
    if (text.size() >= sizeof(number)) return;
    number = text.size();
    for (const unsigned char byte : text) number = number << 8 | byte;
  }
  bool operator==(const ShortText&) const = default;

  std::uint64_t number = 0;
};

struct TagRole {
  ShortText name;
  Role role = Role::kAlone;
  PosSet pos = 0;
};

// Universal Dependencies' tags, and the names of the Penn, TreeTagger and Stuttgart sets. With any
// other tag, a token counts as untagged.
constexpr TagRole kTags[] = {{"NOUN", Role::kContent, kNoun},
                             {"PUNCT"},
                             {"ADP"},
                             {"DET"},
                             {"VERB", Role::kContent, kVerb},
                             {"ADJ", Role::kContent, kAdjective},
                             {"PRON"},
                             {"PROPN", Role::kName},
                             {"ADV", Role::kContent, kAdverb},
                             {"AUX"},
                             {"CCONJ"},
                             {"NUM"},
                             {"SCONJ"},
                             {"PART"},
                             {"X"},
                             {"SYM"},
                             {"INTJ"},
                             {"SPACE"},
                             {"NNP", Role::kName},
                             {"NNPS", Role::kName},
                             {"NP", Role::kName},
                             {"NPS", Role::kName},
                             {"NAM", Role::kName},
                             {"NE", Role::kName}};

// Nearly all words that are more frequent than this are function words.
constexpr int kFunctionWord = 6 * kZipfSteps;
// So are those of no part of speech from here on; the rarer ones are mostly gaps in a dictionary.
constexpr int kOtherWord = 48 * kZipfSteps / 10;

WordToAnalyse WordOf(const Engine& engine, const Token& token, const Options& options) {
  if (token.lemma.empty()) return {std::string(token.form), options.lemmas};
  if (token.form.empty()) return {std::string(token.lemma)};
  return WholeWord(engine, token.lemma, token.form, token.pos == kNoun);
}

bool IsLeftAlone(const Engine& engine, const Token& token, const Word& word, const Answer& answer) {
  if (answer.rule == "known" || token.role == Role::kEntry) return false;
  if (token.role != Role::kUntagged) return token.role == Role::kName;
  const Pack& pack = engine.pack();
  const auto reaches = [&](const Word& each, int frequency) {
    const Entry* entry = pack.lexicon.Find(each.folded);
    return entry != nullptr && entry->frequency >= frequency;
  };
  const Word lemma = Word::Parse(answer.lemma).value_or(Word());
  if (answer.core && answer.pos == "name") return true;
  if (!answer.core && lemma.casing != Casing::kLower) {
    const Entry* entry = pack.lexicon.Find(lemma.folded);
    if (IsName(pack.grammar, pack.lexicon, entry)) return true;
    if (entry == nullptr && !pack.grammar.CapitalizesNouns()) return true;
  }
  return reaches(word, kFunctionWord) || answer.pos == "numeral" ||
         (answer.pos == "other" && reaches(lemma, kOtherWord));
}

}  // namespace

Token Token::Of(std::string_view form, std::string_view lemma, std::string_view tag,
                std::string_view language) {
  if (lemma.empty() && tag.empty() && form != "_") return {form, {}, language, Role::kUntagged};
  const TagRole* found = std::ranges::find(kTags, ShortText(tag), &TagRole::name);
  if (found != std::end(kTags) && found->role == Role::kAlone) return {};
  Token token{form, lemma, language, Role::kUntagged};
  if (found != std::end(kTags)) token = {form, lemma, language, found->role, found->pos};
  if (lemma == "@card@" || lemma == "@ord@") return {};
  if (form == "_") token.form = {};
  token.lemma = BareLemma(lemma, token.form);
  if (!NeedsForm(token.lemma, token.form)) token.form = {};
  return token;
}

absl::StatusOr<const Engine*> TokenAnalyzer::EngineFor(const Token& token) const {
  const std::string code =
      absl::AsciiStrToLower(token.language.substr(0, token.language.find_first_of("-_")));
  for (const Polyglot::Language& language : polyglot_.languages()) {
    if (language.code == code) return &language.engine;
  }
  if (code.empty() || token.role == Role::kEntry) {
    return &polyglot_.Guess({token.lemma.empty() ? token.form : token.lemma}).engine;
  }
  if (!open_ || code.size() > 3 || !std::ranges::all_of(code, absl::ascii_isalpha)) return nullptr;
  const std::scoped_lock lock(mutex_);
  if (!others_.contains(code)) {
    ABSL_ASSIGN_OR_RETURN(std::optional<Engine> engine, open_(code));
    others_[code] = std::move(engine);
  }
  return others_[code] ? &*others_[code] : nullptr;
}

std::vector<Answers> TokenAnalyzer::Run(std::span<const Token> tokens) const {
  struct Asked {
    size_t token;
    std::string text;
    Word word;
  };
  std::vector<Answers> results(tokens.size(), std::vector<Answer>());
  std::map<std::pair<const Engine*, bool>, std::vector<Asked>> groups;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.role == Role::kAlone) continue;
    absl::Status status = DecodeUtf8(token.form).status();
    status.Update(DecodeUtf8(token.lemma).status());
    const absl::StatusOr<const Engine*> engine = status.ok() ? EngineFor(token) : status;
    if (!engine.ok()) results[i] = engine.status();
    if (!engine.ok() || *engine == nullptr ||
        (token.role == Role::kName && !(*engine)->has_known_words()))
      continue;
    WordToAnalyse reading = WordOf(**engine, token, options_);
    absl::StatusOr<Word> word = Word::Parse(reading.word);
    if (!word.ok()) results[i] = absl::ResourceExhaustedError(word.status().message());
    if (!word.ok() ||
        (token.role == Role::kEntry ? word->letters.empty()
                                    : std::ranges::none_of(word->letters, IsAlphabetic))) {
      continue;
    }
    groups[{*engine, reading.is_lemma}].push_back({i, std::move(reading.word), *std::move(word)});
  }
  for (const auto& [group, asked] : groups) {
    const auto& [engine, lemmas] = group;
    std::vector<Cell> words;
    for (const Asked& each : asked) words.push_back({each.text, {}, tokens[each.token].pos});
    Options options = options_;
    options.lemmas = lemmas;
    std::vector<Answers> answers = engine->Run(Task::kRetrieve, words, options);
    for (size_t i = 0; i < asked.size(); ++i) {
      if (answers[i].ok() &&
          IsLeftAlone(*engine, tokens[asked[i].token], asked[i].word, answers[i]->front()))
        continue;
      results[asked[i].token] = std::move(answers[i]);
    }
  }
  return results;
}

}  // namespace wordkin
