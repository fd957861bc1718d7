// Decides which tokens of a corpus have word formation, and which word to analyse for each.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hybrid/polyglot.h"

namespace wordkin {

struct Token {
  enum class Role : std::uint8_t {
    kContent,   // Of an open class.
    kName,      // Left alone, unless the known words say otherwise.
    kUntagged,  // The lexicon decides.
    kAlone,     // A function word, a number, a sign.
    kEntry,     // A dictionary form that is analysed whatever it is.
  };

  // Takes the fields as a corpus has them; any may be empty. It drops the form where the lemma says
  // all, so that the forms of a word are one type.
  static Token Of(std::string_view form, std::string_view lemma, std::string_view tag,
                  std::string_view language = {});

  std::string_view form;
  std::string_view lemma;
  std::string_view language;  // Where it is not the corpus's.
  Role role = Role::kAlone;
  PosSet pos = 0;  // Of a content word.
};

// Safe to share between threads.
class TokenAnalyzer {
 public:
  // Opens the pack of a further language, if there is one.
  using Opener = std::function<absl::StatusOr<std::optional<Engine>>(const std::string& code)>;

  TokenAnalyzer(Polyglot polyglot, const Options& options, Opener open = {})
      : polyglot_(std::move(polyglot)), options_(options), open_(std::move(open)) {}

  // No answers for a token that is left alone. Two errors are the token's own: kInvalidArgument if
  // it is not UTF-8, and kResourceExhausted if it is past a limit or holds a control character.
  std::vector<Answers> Run(std::span<const Token> tokens) const;

  const Polyglot& polyglot() const { return polyglot_; }
  const Options& options() const { return options_; }

 private:
  // Null for a language without a pack.
  absl::StatusOr<const Engine*> EngineFor(const Token& token) const;

  Polyglot polyglot_;
  Options options_;
  Opener open_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::optional<Engine>> others_;
};

}  // namespace wordkin
