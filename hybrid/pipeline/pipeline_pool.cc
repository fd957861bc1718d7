#include "hybrid/pipeline/pipeline_pool.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "neural/int8.h"
#include "neural/torch_plugin.h"

namespace wordkin {
namespace {

// Words that a pipeline takes through each stage together, unless the back end wants more.
constexpr size_t kStageBatch = 192;

}  // namespace

absl::StatusOr<std::unique_ptr<PipelinePool>> PipelinePool::Create(const Pack& pack,
                                                                   const EngineOptions& options) {
  using Kind = EngineOptions::Backend;
  if (!pack.network) return std::make_unique<PipelinePool>(pack, nullptr);
  if (options.backend == Kind::kInt8 && options.device == Device::kCuda) {
    return absl::UnavailableError("the int8 back end runs on the processor, not on cuda");
  }
  ABSL_ASSIGN_OR_RETURN(const bool cuda, UsesCuda(options.device));
  const auto int8 = [&] {
    return std::make_unique<PipelinePool>(pack, NewInt8Backend(*pack.network));
  };
  if (options.backend == Kind::kInt8 || (options.backend == Kind::kAuto && !cuda)) return int8();
  const bool half = options.backend != Kind::kTorch;
  ABSL_ASSIGN_OR_RETURN(const TorchPlugin* torch, TorchPlugin::Load());
  ABSL_ASSIGN_OR_RETURN(auto backend, torch->NewBackend(*pack.network, {cuda, half}));
  auto pool = std::make_unique<PipelinePool>(pack, std::move(backend));
  if (half) pool->referee_ = int8();
  return pool;
}

size_t PipelinePool::batch_size() const {
  return std::max(kStageBatch, backend_ ? backend_->batch_size() : 0);
}

void PipelinePool::Run(std::span<Job*> jobs, System system, int top) {
  if (jobs.empty()) return;
  std::unique_ptr<Pipeline> pipeline;
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    pipeline = std::move(idle_.back());
    idle_.pop_back();
  }
  // Words of like length finish the encoder together.
  std::ranges::sort(jobs, {},
                    [](const Job* job) { return std::pair(job->word.folded.size(), job); });
  try {
    if (!pipeline)
      pipeline = std::make_unique<Pipeline>(pack_, backend_.get(), referee_ != nullptr);
    for (std::span rest = jobs; !rest.empty();
         rest = rest.subspan(std::min(batch_size(), rest.size()))) {
      pipeline->Run(rest.first(std::min(batch_size(), rest.size())), system, top);
    }
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(pipeline));
  } catch (const std::exception& error) {  // As from a GPU that is out of memory.
    const std::string_view message = error.what();
    for (Job* job : jobs)
      *job->answers = absl::InternalError(message.substr(0, message.find('\n')));
    return;
  }
  if (referee_) {
    const auto settled = std::ranges::partition(jobs, &Job::close);
    referee_->Run({jobs.begin(), settled.begin()}, system, top);
  }
}

}  // namespace wordkin
