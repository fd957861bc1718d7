// Why a word got its answers, and why not another. docs/workbench.md describes the JSON.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "fst/lattice.h"
#include "fst/trace.h"
#include "hybrid/answer_json.h"
#include "hybrid/engine.h"

namespace wordkin {

// One thread's.
class Explainer {
 public:
  // Without `syntax`, it reads the grammar's text from the pack. An old pack has none, and is
  // explained without places and steps.
  static absl::StatusOr<Explainer> Create(const Engine& engine,
                                          std::shared_ptr<const Syntax> syntax = nullptr);

  // A cell without a slot is a word to retrieve. `expected` is an answer, or empty.
  absl::StatusOr<Json> Explain(const Cell& cell, const Options& options,
                               std::string_view expected = "");

 private:
  // What is being explained.
  struct Case {
    int slot = -1;
    Letters folded;  // The dictionary form of the word, or the base.
    std::vector<CandidateTrace> traces;
  };

  explicit Explainer(Engine engine) : engine_(std::move(engine)) {}

  Json Describe(const Case& asked, const CandidateTrace& trace);
  Json DescribeTrace(const Trace& trace) const;
  // All paths of the lattice that write these folded words.
  Json Paths(const Case& asked, std::span<const Letters> words);
  Json Evidence(std::string_view word) const;
  // In why_not.cc.
  absl::StatusOr<Json> WhyNot(const Case& asked, std::string_view expected, System system);

  Engine engine_;
  std::shared_ptr<const Syntax> syntax_;
  std::optional<Tracer> tracer_;
  Lattice lattice_;
};

// An explanation, for people.
std::string ExplanationText(const Json& explanation);

}  // namespace wordkin
