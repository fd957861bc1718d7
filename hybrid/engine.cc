#include "hybrid/engine.h"

#include <tbb/parallel_for.h>

#include <optional>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "fst/preloader.h"
#include "hybrid/cache.h"
#include "hybrid/casing.h"
#include "hybrid/crew.h"
#include "hybrid/known.h"
#include "hybrid/pack.h"
#include "hybrid/readings.h"
#include "hybrid/threads.h"
#include "hybrid/withholding.h"

namespace wordkin {
namespace {

// A job, and what its answers need once the worker has them.
struct Order {
  bool Forbids() const {
    return verdict && verdict->parents.empty() && !verdict->forbidden.empty();
  }

  Job job;
  std::string typed;  // Where the job's word is another spelling or a lemma.
  bool inflected = false;
  std::optional<Known::Verdict> verdict;
};

}  // namespace

class Engine::Core {
 public:
  Core(Pack pack, const EngineOptions& options)
      : pack_(std::move(pack)), threads_(options.threads) {
    if (options.cache) cache_.emplace();
  }

  absl::Status Prepare(const EngineOptions& options) {
    if (!options.known.empty()) {
      ABSL_ASSIGN_OR_RETURN(known_, Known::Read(options.known, pack_));
      pack_.lexicon.Extend(known_->words());
    }
    ABSL_ASSIGN_OR_RETURN(crew_, Crew::Create(pack_, options));
    return absl::OkStatus();
  }

  bool has_known_words() const { return known_ != nullptr; }
  size_t batch_size() const { return crew_->batch_size(); }
  const Pack& pack() const { return pack_; }

  // Turns the order's word, which is not empty, into the one to analyse.
  void Read(Order& order, const Options& options) const {
    Word& word = order.job.word;
    order.verdict = FindVerdict(word);
    if (order.verdict || options.system == System::kNeural) return;
    const Ranker* lemmatizer = options.lemmas || !pack_.lemmatizer ? nullptr : &*pack_.lemmatizer;
    Lemma lemma = wordkin::Lemmatize(pack_.grammar, pack_.lexicon, lemmatizer, word);
    order.job.certainty = lemma.probability;
    if (!lemma.word) return;
    if (lemma.word->folded != word.folded) {
      order.typed = ToUtf8(word.letters);
      order.inflected = lemma.inflected;
      order.verdict = FindVerdict(*lemma.word);
    }
    word = *std::move(lemma.word);
  }

  // `contenders` is empty, or has a place for each cell.
  std::vector<Answers> Run(Task task, std::span<const Cell> cells, Options options,
                           std::span<std::vector<Contender>> contenders = {}) {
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
               contenders.empty() ? nullptr : &contenders[begin]);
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
  std::optional<Known::Verdict> FindVerdict(const Word& word) const {
    if (!known_) return std::nullopt;
    if (auto verdict = known_->Find(word.letters)) return verdict;
    return known_->Find(DictionarySpelling(pack_.grammar, pack_.lexicon, word));
  }

  absl::StatusOr<Order> MakeOrder(Task task, const Cell& cell) const {
    ABSL_ASSIGN_OR_RETURN(Word word, Word::Parse(cell.base));

    Order order{{std::move(word)}};
    if (task == Task::kDerive) {
      ABSL_ASSIGN_OR_RETURN(order.job.slot, pack_.grammar.FindSlot(cell.slot));
    }
    return order;
  }

  // A word that is its own parent keeps its spelling, even where that is not the standard one.
  static void RestoreTyped(const Order& order, Answer& answer) {
    if (order.typed.empty()) return;
    answer.word = order.typed;
    if (answer.word_class == WordClass::kUnmotivated && !order.inflected) {
      answer.parents[0].word = order.typed;
    }
  }

  // Does to the worker's contenders what was done to its answers.
  static void Reconcile(const Order& order, std::vector<Contender>& contenders) {
    std::erase_if(contenders, [&](const Contender& each) {
      return order.Forbids() && std::ranges::count(order.verdict->forbidden,
                                                   AnswerText(Task::kRetrieve, each.answer)) > 0;
    });
    for (Contender& each : contenders) RestoreTyped(order, each.answer);
    if (!contenders.empty()) return;
    Contender& given =
        contenders.emplace_back(Contender{.answer = (**order.job.answers)[0], .probability = 1});
    for (const Parent& parent : given.answer.parents)
      given.words.push_back(Fold(*DecodeUtf8(parent.word)));
  }

  static std::string Key(Task task, const Cell& cell, const Options& options) {
    const char settings[] = {static_cast<char>(task),
                             static_cast<char>(options.system),
                             static_cast<char>(options.top),
                             static_cast<char>(options.lemmas),
                             static_cast<char>(options.proposals),
                             static_cast<char>(cell.slot.size())};
    return absl::StrCat(std::string_view(settings, sizeof(settings)), cell.slot, cell.base);
  }

  void RunBlock(Task task, std::span<const Cell> cells, const Options& options,
                std::span<Answers> answers, std::vector<Contender>* contenders) {
    std::vector<Order> orders;
    if (!cache_) orders.reserve(cells.size());
    for (size_t i = 0; i < cells.size(); ++i) {
      if (auto cached = cache_ && contenders == nullptr ? cache_->Find(Key(task, cells[i], options))
                                                        : std::nullopt) {
        answers[i] = *std::move(cached);
      } else if (absl::StatusOr<Order> order = MakeOrder(task, cells[i]); !order.ok()) {
        answers[i] = order.status();
      } else if (order->job.word.letters.empty()) {
        answers[i].emplace();
      } else {
        order->job.answers = &answers[i];
        order->job.proposals = options.proposals;
        if (contenders != nullptr) order->job.contenders = &contenders[i];
        orders.push_back(*std::move(order));
      }
    }
    if (orders.empty()) return;
    Work(task, orders, options);
    for (const Order& order : orders) {
      Answers& result = *order.job.answers;
      if (!result.ok()) continue;
      const Cell& cell = cells[&result - answers.data()];
      if (order.Forbids())
        WithholdForbidden(cell.base, order.verdict->forbidden, options.top, *result);
      for (Answer& answer : *result) RestoreTyped(order, answer);
      if (contenders != nullptr) Reconcile(order, *order.job.contenders);
      if (cache_) cache_->Insert(Key(task, cell, options), *result);
    }
  }

  void Work(Task task, std::span<Order> orders, const Options& options) {
    if (orders.size() > 1) {
      std::vector<LettersView> words;
      for (const Order& order : orders) words.emplace_back(order.job.word.folded);
      Preload(pack_.lexicon, words, /*both_ways=*/task == Task::kRetrieve);
    }
    std::vector<Job*> plain;
    std::vector<Job*> forbidding;
    for (Order& order : orders) {
      if (task == Task::kRetrieve) Read(order, options);
      if (order.verdict) order.job.parents = order.verdict->parents;
      (order.Forbids() ? forbidding : plain).push_back(&order.job);
    }
    crew_->Run(plain, options.system, options.top);
    crew_->Run(forbidding, options.system, kMaxTop);
  }

  Pack pack_;
  std::unique_ptr<Known> known_;
  std::unique_ptr<Crew> crew_;
  int threads_;
  std::optional<Cache> cache_;
};

absl::StatusOr<Engine> Engine::Open(const std::filesystem::path& pack,
                                    const EngineOptions& options) {
  ABSL_ASSIGN_OR_RETURN(Pack opened, Pack::Open(pack));
  return Create(std::move(opened), options);
}

absl::StatusOr<Engine> Engine::Create(Pack pack, const EngineOptions& options) {
  auto core = std::make_shared<Core>(std::move(pack), options);
  ABSL_RETURN_IF_ERROR(core->Prepare(options));
  return Engine(std::move(core));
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
  return core_->Run(task, cells, options);
}

std::vector<absl::StatusOr<std::vector<Contender>>> Engine::Examine(Task task,
                                                                    std::span<const Cell> cells,
                                                                    Options options) const {
  options.top = kLongList;
  std::vector<std::vector<Contender>> contenders(cells.size());
  const std::vector<Answers> answers = core_->Run(task, cells, options, contenders);
  std::vector<absl::StatusOr<std::vector<Contender>>> results;
  for (size_t i = 0; i < cells.size(); ++i) {
    results.emplace_back(std::move(contenders[i]));
    if (!answers[i].ok()) results.back() = answers[i].status();
  }
  return results;
}

absl::StatusOr<std::string> Engine::Lemmatize(std::string_view text, const Options& options) const {
  ABSL_ASSIGN_OR_RETURN(Word word, Word::Parse(text));
  if (word.letters.empty()) return "";
  Order order{{std::move(word)}};
  core_->Read(order, options);
  const Pack& pack = core_->pack();
  return ToUtf8(DictionarySpelling(pack.grammar, pack.lexicon, std::move(order.job.word)));
}

size_t Engine::batch_size() const { return core_->batch_size(); }

bool Engine::has_known_words() const { return core_->has_known_words(); }

const Pack& Engine::pack() const { return core_->pack(); }

absl::Status Engine::CheckSlot(std::string_view slot) const {
  return pack().grammar.FindSlot(slot).status();
}

}  // namespace wordkin
