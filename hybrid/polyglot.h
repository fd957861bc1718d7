// Engines for several languages, and the guess of which one a bare word belongs to.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "hybrid/engine.h"
#include "hybrid/external_system.h"

namespace wordkin {

class Polyglot {
 public:
  struct Language {
    std::string code;
    Engine engine;
  };

  // At least one. With just one there is nothing to guess.
  explicit Polyglot(std::vector<Language> languages) : languages_(std::move(languages)) {}
  Polyglot(const Engine& engine) : languages_{{"", engine}} {}  // NOLINT: implicit.

  const std::vector<Language>& languages() const { return languages_; }

  // From now on it gives the answers of Run.
  void Substitute(std::shared_ptr<const ExternalSystem> external) {
    external_ = std::move(external);
  }

  // The language in which the cell's base is likeliest, among those that have its slot, if any do.
  const Language& Guess(const Cell& cell) const;

  struct Results {
    std::vector<Answers> answers;
    std::vector<const Language*> languages;
  };

  // As Engine::Run, with each cell in its own language.
  Results Run(Task task, std::span<const Cell> cells, const Options& options) const;

 private:
  std::vector<Language> languages_;
  std::shared_ptr<const ExternalSystem> external_;
};

}  // namespace wordkin
