// Another system, which answers in an engine's place so that the two can be compared.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "hybrid/engine.h"

namespace wordkin {

// Safe to share between threads.
class ExternalSystem {
 public:
  virtual ~ExternalSystem() = default;

  // How it was trained; empty for mere predictions.
  virtual std::string Settings() const { return ""; }

  // As Engine::Run. A word that it has no answer for fails with kNotFound.
  virtual std::vector<Answers> Run(std::string_view language, Task task,
                                   std::span<const Cell> cells, int top) const = 0;
};

// An answer from its text, as AnswerText gives it. The parents' spans are left empty.
Answer AnswerFromText(Task task, std::string_view input, std::string_view text);

}  // namespace wordkin
