// wordkin's one interface for deriving words and retrieving their parents.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/pos.h"
#include "hybrid/answer.h"
#include "hybrid/candidate_trace.h"
#include "neural/device_choice.h"

namespace wordkin {

struct Pack;

inline constexpr int kMaxTop = 100;

struct EngineOptions {
  enum class Backend : std::uint8_t { kAuto, kInt8, kTorch, kHalf };

  // What runs the network: the int8 kernels, LibTorch in 32-bit floats as their slow reference, or
  // LibTorch on large batches in 16-bit floats. kAuto is the first on a CPU, the last on a GPU.
  Backend backend = Backend::kAuto;
  // For batches. 0 means one for each core.
  int threads = 0;
  // Remembers answers by word type.
  bool cache = true;
  // A file of the user's own words and analyses; see docs/usage.md.
  std::filesystem::path known;
  // See docs/gpu.md.
  Device device = Device::kAuto;
};

struct Options {
  System system = System::kHybrid;
  // The most answers for a word, from 1 to kMaxTop.
  int top = 1;
  // For retrieval: the words are dictionary forms, so none is taken for an inflected form.
  bool lemmas = false;
  // For retrieval: a split that is less sure is withheld. If the best one is, the word stays whole.
  std::optional<float> min_confidence;
  // Whether the hybrid system's network may add answers that no rule makes.
  bool proposals = true;
  // For retrieval: whether the pack's core answers the words that it has. System::kNeural never
  // asks it.
  bool core = true;
  // Whether a narrow ranker answers the words that it is sure of. Without it, every word takes all
  // stages, which is several times slower and about as accurate.
  bool narrow = true;
};

// A base and the slot to fill, such as {"corrode", "RESULT"}.
struct Cell {
  std::string_view base;
  std::string_view slot;
  // For retrieval, each chooses among the core's homographs: a token's part of speech, and a number
  // from an Answer or a Parent.
  PosSet pos = 0;
  int homograph = -1;
};

// Safe to share between threads. Threads, the cache and the order of a batch never change an
// answer, and a bad word in a batch fails alone.
class Engine {
 public:
  static absl::StatusOr<Engine> Open(const std::filesystem::path& pack,
                                     const EngineOptions& options = {});
  static absl::StatusOr<Engine> Create(Pack pack, const EngineOptions& options = {});

  Answers Retrieve(std::string_view word, const Options& options = {}) const;
  std::vector<Answers> Retrieve(std::span<const std::string_view> words,
                                const Options& options = {}) const;

  Answers Derive(const Cell& cell, const Options& options = {}) const;
  std::vector<Answers> Derive(std::span<const Cell> cells, const Options& options = {}) const;

  // Either task. Retrieval takes each cell's base as its word, and ignores the slot.
  std::vector<Answers> Run(Task task, std::span<const Cell> cells, const Options& options) const;

  // For each cell, all the candidates, best first. The first is the answer that Run gives, unless
  // Options::min_confidence withholds it. Options::top is ignored.
  std::vector<absl::StatusOr<std::vector<CandidateTrace>>> Examine(Task task,
                                                                   std::span<const Cell> cells,
                                                                   Options options) const;

  // The dictionary form that Retrieve analyses for this word. Empty for an empty word.
  absl::StatusOr<std::string> Lemmatize(std::string_view word, const Options& options = {}) const;

  // Calls with at least this many words run at full speed.
  size_t batch_size() const;

  // With the known words.
  const Pack& pack() const;
  bool has_known_words() const;
  // Sorted.
  std::vector<std::string> KnownWords() const;
  bool UsesCore(const Options& options) const;

  // Fails, naming the pack's slots, unless `slot` is one of them in any letter case.
  absl::Status CheckSlot(std::string_view slot) const;

 private:
  class State;

  explicit Engine(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

}  // namespace wordkin
