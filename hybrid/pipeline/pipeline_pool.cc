#include "hybrid/pipeline/pipeline_pool.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "neural/int8.h"
#include "neural/torch_plugin.h"

namespace wordkin {
namespace {

// Words that a pipeline takes through each stage together, unless the back end wants more.
constexpr size_t kStageBatch = 512;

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

void PipelinePool::Run(const Request& request, std::span<const Cell> cells, Take take) {
  for (size_t begin = 0; begin < cells.size(); begin += batch_size()) {
    RunBatch(request, cells.subspan(begin, std::min(batch_size(), cells.size() - begin)),
             [&](size_t i, WordState& state) { take(begin + i, state); });
  }
}

void PipelinePool::RunBatch(const Request& request, std::span<const Cell> cells, Take take) {
  std::unique_ptr<Pipeline> pipeline;
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    pipeline = std::move(idle_.back());
    idle_.pop_back();
  }
  std::span<WordState* const> states;
  try {
    if (!pipeline)
      pipeline = std::make_unique<Pipeline>(pack_, backend_.get(), referee_ != nullptr);
    states = pipeline->Run(request, cells);
  } catch (const std::exception& error) {  // As from a GPU that is out of memory.
    const std::string_view message = error.what();
    WordState failed(pack_);
    failed.status = absl::InternalError(message.substr(0, message.find('\n')));
    for (size_t i = 0; i < cells.size(); ++i) take(i, failed);
    return;
  }
  std::vector<size_t> close;
  std::vector<Cell> close_cells;
  for (size_t i = 0; i < states.size(); ++i) {
    if (referee_ && states[i]->close) {
      close.push_back(i);
      close_cells.push_back(cells[i]);
    } else {
      take(i, *states[i]);
    }
  }
  if (!close.empty())
    referee_->Run(request, close_cells, [&](size_t i, WordState& state) { take(close[i], state); });
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(pipeline));
}

}  // namespace wordkin
