#include "lookup/lost_paths.h"

#include <algorithm>
#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "fst/syntax.h"

namespace wordkin {
namespace {

// By Loss.
constexpr std::string_view kCauses[] = {"", "more than four parents", "a tag in the word",
                                        "an unknown symbol that is not copied",
                                        "a quotation mark, a control character or too long a tag"};
constexpr size_t kExamples = 3;

// A state, with what the path to it has met.
struct Node {
  bool operator==(const Node&) const = default;

  template <class State>
  friend State AbslHashValue(State hash, const Node& node) {
    return State::combine(std::move(hash), node.state, node.joins, node.loss);
  }

  Node After(const ImportStep& step) const {
    Node next{step.to, static_cast<std::uint8_t>(joins + (step.joins ? 1 : 0)),
              loss == Loss::kNone ? step.loss : loss};
    if (next.loss == Loss::kNone && next.joins == kMaxParents) next.loss = Loss::kManyParents;
    if (next.loss != Loss::kNone) next.joins = 0;
    return next;
  }

  std::uint32_t state = 0;
  std::uint8_t joins = 0;
  Loss loss = Loss::kNone;
};

class PathCounter {
 public:
  explicit PathCounter(std::vector<ImportStep> steps) : steps_(std::move(steps)) {
    std::ranges::stable_sort(steps_, {}, &ImportStep::from);
    Explore();
    Count();
  }

  // Empty if no path has this cause.
  std::string Describe(Loss loss) const {
    const auto end = tallies_.find(Node{ImportStep::kEnd, 0, loss});
    if (end == tallies_.end()) return "";
    std::vector<std::string> examples;
    for (const Visit& last : visits_) {
      if (last.node != end->first) continue;
      std::vector<const ImportStep*> path;
      for (const Visit* at = &last; at->step != nullptr; at = &visits_[at->before])
        path.push_back(at->step);
      std::string word, analysis;
      for (; !path.empty(); path.pop_back()) {
        word += path.back()->word;
        analysis += path.back()->analysis;
      }
      examples.push_back(absl::StrCat(word, ":", analysis));
    }
    // What a cycle leads to is never reached by all its arcs.
    const auto& [visits, waiting, paths] = end->second;
    return absl::StrFormat("paths left out for %s: %s, such as %s", kCauses[static_cast<int>(loss)],
                           waiting > 0 ? "endlessly many" : absl::StrFormat("%.15g", paths),
                           absl::StrJoin(examples, ", "));
  }

 private:
  struct Tally {
    size_t visits = 0;
    size_t waiting = 0;  // Arcs into it that are not yet counted.
    double paths = 0;
  };

  // The end of one of the shortest paths to a node.
  struct Visit {
    Node node;
    const ImportStep* step = nullptr;
    size_t before = 0;
  };

  std::span<const ImportStep> From(const Node& node) const {
    return std::ranges::equal_range(steps_, node.state, {}, &ImportStep::from);
  }

  void Explore() {
    visits_.emplace_back();
    tallies_[Node()] = {.visits = 1, .paths = 1};
    for (size_t next = 0; next < visits_.size(); ++next) {
      const Node node = visits_[next].node;
      for (const ImportStep& step : From(node)) {
        size_t& visits = tallies_[node.After(step)].visits;
        if (visits == kExamples) continue;
        ++visits;
        visits_.push_back({node.After(step), &step, next});
      }
    }
    for (const auto& [node, tally] : tallies_) {
      for (const ImportStep& step : From(node)) ++tallies_.at(node.After(step)).waiting;
    }
  }

  void Count() {
    std::vector<Node> ready(tallies_[Node()].waiting == 0 ? 1 : 0);
    while (!ready.empty()) {
      const Node node = ready.back();
      ready.pop_back();
      for (const ImportStep& step : From(node)) {
        Tally& next = tallies_.at(node.After(step));
        next.paths += tallies_.at(node).paths;
        if (--next.waiting == 0) ready.push_back(node.After(step));
      }
    }
  }

  std::vector<ImportStep> steps_;
  absl::flat_hash_map<Node, Tally> tallies_;
  std::vector<Visit> visits_;
};

}  // namespace

std::vector<std::string> DescribeLostPaths(std::vector<ImportStep> steps) {
  const auto may_lose = [](const ImportStep& step) {
    return step.joins || step.loss != Loss::kNone;
  };
  if (std::ranges::none_of(steps, may_lose)) return {};
  const PathCounter counter(std::move(steps));
  std::vector<std::string> sentences;
  for (size_t loss = 1; loss < std::size(kCauses); ++loss)
    sentences.push_back(counter.Describe(static_cast<Loss>(loss)));
  std::erase(sentences, "");
  return sentences;
}

}  // namespace wordkin
