#include "hybrid/engine.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <mutex>
#include <optional>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "hybrid/cache.h"
#include "hybrid/pack.h"
#include "hybrid/worker.h"
#include "neural/int8.h"
#include "neural/torch_plugin.h"

namespace wordkin {
namespace {

// Words that a thread takes at a time.
constexpr size_t kBlock = 512;

}  // namespace

class Engine::Core {
 public:
  // `torch` is null for the int8 back end.
  Core(Pack pack, const TorchPlugin* torch, const EngineOptions& options)
      : pack_(std::move(pack)),
        backend_(torch == nullptr ? NewInt8Backend(pack_.network)
                                  : torch->NewBackend(pack_.network)),
        threads_(options.threads) {
    if (options.cache) cache_.emplace();
  }

  const Grammar& grammar() const { return pack_.grammar; }

  std::vector<Answers> Run(Task task, std::span<const Cell> cells, const Options& options) {
    if (options.top < 1 || options.top > kMaxTop) {
      const absl::Status status =
          absl::InvalidArgumentError(absl::StrCat("top must be from 1 to ", kMaxTop));
      return {cells.size(), status};
    }
    std::vector<Answers> answers(cells.size());
    const auto run_block = [&](size_t begin) {
      const size_t size = std::min(kBlock, cells.size() - begin);
      RunBlock(task, cells.subspan(begin, size), options, std::span(answers).subspan(begin, size));
    };
    if (threads_ == 1 || cells.size() <= kBlock) {
      for (size_t begin = 0; begin < cells.size(); begin += kBlock) run_block(begin);
    } else {
      const int cores = tbb::info::default_concurrency();
      tbb::task_arena(threads_ <= 0 ? cores : std::min(threads_, cores)).execute([&] {
        tbb::parallel_for(size_t{0}, cells.size(), kBlock, run_block);
      });
    }
    return answers;
  }

 private:
  absl::StatusOr<Job> MakeJob(Task task, const Cell& cell) const {
    Job job;
    ABSL_ASSIGN_OR_RETURN(job.word, Word::Parse(cell.base));
    if (task == Task::kDerive) {
      ABSL_ASSIGN_OR_RETURN(job.slot, grammar().FindSlot(cell.slot));
    }
    return job;
  }

  static std::string Key(Task task, const Cell& cell, const Options& options) {
    const char settings[] = {static_cast<char>(task), static_cast<char>(options.system),
                             static_cast<char>(options.top), static_cast<char>(cell.slot.size())};
    return absl::StrCat(std::string_view(settings, sizeof(settings)), cell.slot, cell.base);
  }

  void RunBlock(Task task, std::span<const Cell> cells, const Options& options,
                std::span<Answers> answers) {
    std::vector<Job> jobs;
    for (size_t i = 0; i < cells.size(); ++i) {
      if (auto known = cache_ ? cache_->Find(Key(task, cells[i], options)) : std::nullopt) {
        answers[i] = *std::move(known);
      } else if (absl::StatusOr<Job> job = MakeJob(task, cells[i]); !job.ok()) {
        answers[i] = job.status();
      } else if (job->word.letters.empty()) {
        answers[i].emplace();
      } else {
        job->answers = &answers[i];
        jobs.push_back(*std::move(job));
      }
    }
    if (jobs.empty()) return;
    // Words of like length finish the encoder together.
    std::ranges::sort(jobs, {}, [](const Job& job) { return job.word.folded.size(); });
    std::unique_ptr<Worker> worker = TakeWorker();
    const size_t batch = backend_->batch_size();
    for (size_t begin = 0; begin < jobs.size(); begin += batch) {
      worker->Run(std::span(jobs).subspan(begin, std::min(batch, jobs.size() - begin)),
                  options.system, options.top);
    }
    for (const Job& job : jobs) {
      if (!cache_ || !job.answers->ok()) continue;
      cache_->Insert(Key(task, cells[job.answers - answers.data()], options), **job.answers);
    }
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(worker));
  }

  std::unique_ptr<Worker> TakeWorker() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return std::make_unique<Worker>(pack_, *backend_);
    std::unique_ptr<Worker> worker = std::move(idle_.back());
    idle_.pop_back();
    return worker;
  }

  Pack pack_;
  std::unique_ptr<Backend> backend_;
  int threads_;
  std::optional<Cache> cache_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
};

absl::StatusOr<Engine> Engine::Open(const std::filesystem::path& pack,
                                    const EngineOptions& options) {
  ABSL_ASSIGN_OR_RETURN(Pack opened, Pack::Open(pack));
  return Create(std::move(opened), options);
}

absl::StatusOr<Engine> Engine::Create(Pack pack, const EngineOptions& options) {
  const TorchPlugin* torch = nullptr;
  if (options.backend == EngineOptions::Backend::kTorch) {
    ABSL_ASSIGN_OR_RETURN(torch, TorchPlugin::Load());
  }
  return Engine(std::make_shared<Core>(std::move(pack), torch, options));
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

absl::Status Engine::CheckSlot(std::string_view slot) const {
  return core_->grammar().FindSlot(slot).status();
}

}  // namespace wordkin
