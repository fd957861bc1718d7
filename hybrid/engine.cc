#include "hybrid/engine.h"

#include <tbb/parallel_for.h>

#include <optional>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "fst/preloader.h"
#include "hybrid/cache.h"
#include "hybrid/pack.h"
#include "hybrid/pipeline/casing.h"
#include "hybrid/pipeline/order.h"
#include "hybrid/pipeline/pipeline_pool.h"
#include "hybrid/pipeline/withholding.h"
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
  OrderReader Reader(const Options& options) const { return {pack_, known_.get(), options}; }
  size_t batch_size() const { return pool_->batch_size(); }
  const Pack& pack() const { return pack_; }

  // `traces` is empty, or has a place for each cell.
  std::vector<Answers> Run(Task task, std::span<const Cell> cells, Options options,
                           std::span<std::vector<CandidateTrace>> traces = {}) {
    if (options.system == System::kNeural && !pack_.network) {
      return {cells.size(), absl::FailedPreconditionError(
                                "the pack has no network yet; `wordkin train` adds one")};
    }
    if (options.system == System::kHybrid && !pack_.combiners[Index(task)])
      options.system = System::kFst;
    if (options.top < 1 || options.top > kMaxTop) {
      const absl::Status status =
          absl::InvalidArgumentError(absl::StrCat("top must be from 1 to ", kMaxTop));
      return {cells.size(), status};
    }
    std::vector<Answers> answers(cells.size());
    const size_t block = batch_size();
    const auto run_block = [&](size_t begin) {
      const size_t size = std::min(block, cells.size() - begin);
      RunBlock(task, cells.subspan(begin, size), options, std::span(answers).subspan(begin, size),
               traces.empty() ? nullptr : &traces[begin]);
      if (task != Task::kRetrieve || !options.min_confidence) return;
      for (size_t i = begin; i < begin + size; ++i) {
        if (answers[i].ok()) WithholdDoubtful(cells[i].base, *options.min_confidence, *answers[i]);
      }
    };
    if (threads_ == 1 || cells.size() <= block) {
      for (size_t begin = 0; begin < cells.size(); begin += block) run_block(begin);
    } else {
      WithThreads(threads_,
                  [&](int) { tbb::parallel_for(size_t{0}, cells.size(), block, run_block); });
    }
    return answers;
  }

 private:
  absl::StatusOr<Order> MakeOrder(Task task, const Cell& cell) const {
    ABSL_ASSIGN_OR_RETURN(Word word, Word::Parse(cell.base));

    Order order{.job = {std::move(word)}, .meant = {cell.pos, cell.homograph}};
    if (task == Task::kDerive) {
      ABSL_ASSIGN_OR_RETURN(order.job.slot, pack_.grammar.FindSlot(cell.slot));
    }
    return order;
  }

  static std::string Key(Task task, const Cell& cell, const Options& options) {
    const char settings[] = {static_cast<char>(task),
                             static_cast<char>(options.system),
                             static_cast<char>(options.top),
                             static_cast<char>(options.lemmas),
                             static_cast<char>(options.proposals),
                             static_cast<char>(options.core),
                             static_cast<char>(cell.pos),
                             static_cast<char>(cell.homograph),
                             static_cast<char>(cell.slot.size())};
    return absl::StrCat(std::string_view(settings, sizeof(settings)), cell.slot, cell.base);
  }

  void RunBlock(Task task, std::span<const Cell> cells, const Options& options,
                std::span<Answers> answers, std::vector<CandidateTrace>* traces) {
    const OrderReader reader = Reader(options);
    std::vector<Order> orders;
    for (size_t i = 0; i < cells.size(); ++i) {
      if (auto cached = cache_ && traces == nullptr ? cache_->Find(Key(task, cells[i], options))
                                                    : std::nullopt) {
        answers[i] = *std::move(cached);
      } else if (absl::StatusOr<Order> order = MakeOrder(task, cells[i]); !order.ok()) {
        answers[i] = order.status();
      } else if (order->job.word.letters.empty()) {
        answers[i].emplace();
      } else {
        order->job.answers = &answers[i];
        order->job.proposals = options.proposals;
        if (traces != nullptr) order->job.traces = &traces[i];
        if (task == Task::kRetrieve) reader.LookUp(*order);
        if (order->IsSettled(options.top)) {
          order->Finish(pack_.core, cells[i].base, options.top);
          continue;
        }
        if (orders.empty() && !cache_) orders.reserve(cells.size() - i);
        orders.push_back(*std::move(order));
      }
    }
    if (orders.empty()) return;
    Work(task, orders, options);
    for (const Order& order : orders) {
      const Answers& result = *order.job.answers;
      const Cell& cell = cells[&result - answers.data()];
      order.Finish(pack_.core, cell.base, options.top);
      if (cache_ && result.ok()) cache_->Insert(Key(task, cell, options), *result);
    }
  }

  void Work(Task task, std::span<Order> orders, const Options& options) {
    if (orders.size() > 1) {
      std::vector<LettersView> words;
      for (const Order& order : orders) words.emplace_back(order.job.word.folded);
      Preload(pack_.lexicon, words, /*both_ways=*/task == Task::kRetrieve);
    }
    const OrderReader reader = Reader(options);
    std::vector<Job*> plain;
    std::vector<Job*> forbidding;
    for (Order& order : orders) {
      if (task == Task::kRetrieve) reader.Lemmatize(order);
      if (order.IsSettled(options.top)) continue;
      if (order.verdict) order.job.parents = order.verdict->parents;
      (order.Forbids() ? forbidding : plain).push_back(&order.job);
    }
    pool_->Run(plain, options.system, options.top);
    pool_->Run(forbidding, options.system, kMaxTop);
  }

  Pack pack_;
  std::unique_ptr<Known> known_;
  std::unique_ptr<PipelinePool> pool_;
  int threads_;
  std::optional<Cache> cache_;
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
  return state_->Run(task, cells, options);
}

std::vector<absl::StatusOr<std::vector<CandidateTrace>>> Engine::Examine(
    Task task, std::span<const Cell> cells, Options options) const {
  options.top = kLongList;
  std::vector<std::vector<CandidateTrace>> traces(cells.size());
  const std::vector<Answers> answers = state_->Run(task, cells, options, traces);
  std::vector<absl::StatusOr<std::vector<CandidateTrace>>> results;
  for (size_t i = 0; i < cells.size(); ++i) {
    results.emplace_back(std::move(traces[i]));
    if (!answers[i].ok()) results.back() = answers[i].status();
  }
  return results;
}

absl::StatusOr<std::string> Engine::Lemmatize(std::string_view text, const Options& options) const {
  ABSL_ASSIGN_OR_RETURN(Word word, Word::Parse(text));
  if (word.letters.empty()) return "";
  Order order{{std::move(word)}};
  const OrderReader reader = state_->Reader(options);
  reader.LookUp(order);
  reader.Lemmatize(order);
  if (!order.core.empty()) return ToUtf8(order.job.word.letters);
  const Pack& pack = state_->pack();
  return ToUtf8(DictionarySpelling(pack.grammar, pack.lexicon, std::move(order.job.word)));
}

size_t Engine::batch_size() const { return state_->batch_size(); }

bool Engine::has_known_words() const { return state_->known() != nullptr; }

std::vector<std::string> Engine::KnownWords() const {
  if (!has_known_words()) return {};
  std::vector<std::string> words = state_->known()->Listed();
  std::ranges::sort(words);
  return words;
}

bool Engine::UsesCore(const Options& options) const { return state_->Reader(options).UsesCore(); }

const Pack& Engine::pack() const { return state_->pack(); }

absl::Status Engine::CheckSlot(std::string_view slot) const {
  return pack().grammar.FindSlot(slot).status();
}

}  // namespace wordkin
