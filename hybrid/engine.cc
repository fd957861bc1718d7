#include "hybrid/engine.h"

#include <tbb/parallel_for.h>

#include <bit>
#include <optional>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "hybrid/answer_cache.h"
#include "hybrid/packed_answers.h"
#include "hybrid/pipeline/casing.h"
#include "hybrid/pipeline/lemmatize.h"
#include "hybrid/pipeline/look_up.h"
#include "hybrid/pipeline/normalize.h"
#include "hybrid/pipeline/pipeline_pool.h"
#include "hybrid/threads.h"

namespace wordkin {

class Engine::State {
 public:
  State(Pack pack, const EngineOptions& options)
      : pack_(std::move(pack)), threads_(options.threads) {
    if (options.cache) cache_.emplace();
  }

  absl::Status Prepare(const EngineOptions& options) {
    if (!options.known.empty()) {
      ABSL_ASSIGN_OR_RETURN(known_, Known::Read(options.known, pack_));
      pack_.lexicon.Extend(known_->words());
    }
    ABSL_ASSIGN_OR_RETURN(pool_, PipelinePool::Create(pack_, options));
    return absl::OkStatus();
  }

  const Known* known() const { return known_.get(); }
  size_t batch_size() const { return pool_->batch_size(); }
  const Pack& pack() const { return pack_; }

  Request RequestFor(Task task, Options options) const {
    if (options.system == System::kHybrid && !pack_.combiners[Index(task)])
      options.system = System::kFst;
    return {pack_, known_.get(), task, options};
  }

  // `run` gets a block of the cells and their results, on any thread.
  template <class Result>
  std::vector<Result> InBlocks(const Options& options, std::span<const Cell> cells,
                               const auto& run) const {
    if (const absl::Status status = Check(options); !status.ok()) return {cells.size(), status};
    std::vector<Result> results(cells.size());
    const size_t block = batch_size();
    const auto run_block = [&](size_t begin) {
      const size_t size = std::min(block, cells.size() - begin);
      run(cells.subspan(begin, size), std::span(results).subspan(begin, size));
    };
    if (threads_ == 1 || cells.size() <= block) {
      for (size_t begin = 0; begin < cells.size(); begin += block) run_block(begin);
    } else {
      WithThreads(threads_,
                  [&](int) { tbb::parallel_for(size_t{0}, cells.size(), block, run_block); });
    }
    return results;
  }

  // Moves this field of each cell's finished state to its result.
  template <class Item>
  void Work(const Request& request, std::span<const Cell> cells,
            std::vector<Item> WordState::* field,
            std::span<absl::StatusOr<std::vector<Item>>> results) const {
    pool_->Run(request, cells, [&](size_t i, WordState& state) {
      results[i] = std::move(state.*field);
      if (!state.status.ok()) results[i] = state.status;
    });
  }

  // Works only on the cells that the cache lacks.
  void Recall(const Request& request, std::span<const Cell> cells, std::span<Answers> answers) {
    if (!cache_) return Work(request, cells, &WordState::answers, answers);
    AnswerCache::Batch batch(&*cache_, cells.size());
    for (const Cell& cell : cells) AddKey(request, cell, batch);
    std::vector<Cell> missing;
    for (const size_t i : batch.FindMissing()) missing.push_back(cells[i]);
    std::vector<Answers> fresh(missing.size());
    if (!missing.empty()) Work(request, missing, &WordState::answers, std::span(fresh));
    std::string bytes;
    for (size_t i = 0; i < fresh.size(); ++i, bytes.clear()) {
      if (!fresh[i].ok()) continue;
      PackAnswers(*fresh[i], bytes);
      batch.Set(i, bytes);
    }
    batch.Commit();
    for (size_t i = 0; i < cells.size(); ++i) {
      const std::optional<std::string_view> text = batch.TextOf(i);
      answers[i] = text ? UnpackAnswers(*text) : fresh[batch.MissingFor(i)];
    }
  }

 private:
  absl::Status Check(const Options& options) const {
    if (options.system == System::kNeural && !pack_.network) {
      return absl::FailedPreconditionError("the pack has no network yet; `wordkin train` adds one");
    }
    if (options.top >= 1 && options.top <= kMaxTop) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat("top must be from 1 to ", kMaxTop));
  }

  static void AddKey(const Request& request, const Cell& cell, AnswerCache::Batch& batch) {
    const Options& options = request.options;
    const auto least =
        std::bit_cast<std::array<char, sizeof(float)>>(options.min_confidence.value_or(0));
    const char settings[] = {
        static_cast<char>(request.task),      static_cast<char>(options.system),
        static_cast<char>(options.top),       static_cast<char>(options.lemmas),
        static_cast<char>(options.proposals), static_cast<char>(options.core),
        static_cast<char>(options.narrow),    static_cast<char>(cell.pos),
        static_cast<char>(cell.homograph),    static_cast<char>(cell.slot.size())};
    batch.Add({{settings, sizeof(settings)}, {least.data(), least.size()}, cell.slot, cell.base});
  }

  Pack pack_;
  std::unique_ptr<Known> known_;
  std::unique_ptr<PipelinePool> pool_;
  int threads_;
  std::optional<AnswerCache> cache_;
};

absl::StatusOr<Engine> Engine::Open(const std::filesystem::path& pack,
                                    const EngineOptions& options) {
  ABSL_ASSIGN_OR_RETURN(Pack opened, Pack::Open(pack));
  return Create(std::move(opened), options);
}

absl::StatusOr<Engine> Engine::Create(Pack pack, const EngineOptions& options) {
  auto state = std::make_shared<State>(std::move(pack), options);
  ABSL_RETURN_IF_ERROR(state->Prepare(options));
  return Engine(std::move(state));
}

Answers Engine::Retrieve(std::string_view word, const Options& options) const {
  return std::move(Retrieve(std::span(&word, 1), options)[0]);
}

std::vector<Answers> Engine::Retrieve(std::span<const std::string_view> words,
                                      const Options& options) const {
  std::vector<Cell> cells;
  cells.reserve(words.size());
  for (const std::string_view word : words) cells.push_back({word, {}});
  return Run(Task::kRetrieve, cells, options);
}

Answers Engine::Derive(const Cell& cell, const Options& options) const {
  return std::move(Derive(std::span(&cell, 1), options)[0]);
}

std::vector<Answers> Engine::Derive(std::span<const Cell> cells, const Options& options) const {
  return Run(Task::kDerive, cells, options);
}

std::vector<Answers> Engine::Run(Task task, std::span<const Cell> cells,
                                 const Options& options) const {
  const Request request = state_->RequestFor(task, options);
  return state_->InBlocks<Answers>(
      options, cells, [&](auto block, auto answers) { state_->Recall(request, block, answers); });
}

std::vector<absl::StatusOr<std::vector<CandidateTrace>>> Engine::Examine(
    Task task, std::span<const Cell> cells, Options options) const {
  options.top = kLongList;
  Request request = state_->RequestFor(task, options);
  request.purpose = Request::Purpose::kTraces;
  return state_->InBlocks<absl::StatusOr<std::vector<CandidateTrace>>>(
      options, cells,
      [&](auto block, auto traces) { state_->Work(request, block, &WordState::traces, traces); });
}

absl::StatusOr<std::string> Engine::Lemmatize(std::string_view text, const Options& options) const {
  const Request request = state_->RequestFor(Task::kRetrieve, options);
  WordState state(pack());
  Normalize(request, {text}, state);
  ABSL_RETURN_IF_ERROR(state.status);
  if (state.word.letters.empty()) return "";
  LookUp(request, state);
  state.candidates.location.entry = pack().lexicon.Find(state.word.folded);
  wordkin::Lemmatize(request, state);
  if (!state.core.empty()) return ToUtf8(state.word.letters);
  return ToUtf8(DictionarySpelling(pack().grammar, pack().lexicon, std::move(state.word)));
}

size_t Engine::batch_size() const { return state_->batch_size(); }

bool Engine::has_known_words() const { return state_->known() != nullptr; }

std::vector<std::string> Engine::KnownWords() const {
  if (!has_known_words()) return {};
  std::vector<std::string> words = state_->known()->Listed();
  std::ranges::sort(words);
  return words;
}

bool Engine::UsesCore(const Options& options) const {
  return state_->RequestFor(Task::kRetrieve, options).UsesCore();
}

const Pack& Engine::pack() const { return state_->pack(); }

absl::Status Engine::CheckSlot(std::string_view slot) const {
  return pack().grammar.FindSlot(slot).status();
}

}  // namespace wordkin
