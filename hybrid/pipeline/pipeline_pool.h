// The network's back end, and the pipelines that threads borrow to use it.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "hybrid/engine.h"
#include "hybrid/pipeline/pipeline.h"

namespace wordkin {

// Safe to share between threads.
class PipelinePool {
 public:
  // `pack` must outlive the pool.
  static absl::StatusOr<std::unique_ptr<PipelinePool>> Create(const Pack& pack,
                                                              const EngineOptions& options);

  PipelinePool(const Pack& pack, std::unique_ptr<Backend> backend)
      : pack_(pack), backend_(std::move(backend)) {}

  // How many words a thread should bring at a time.
  size_t batch_size() const;

  // Calls `take` once with each cell's index and finished state, in any order.
  using Take = absl::FunctionRef<void(size_t, WordState&)>;
  void Run(const Request& request, std::span<const Cell> cells, Take take);

 private:
  void RunBatch(const Request& request, std::span<const Cell> cells, Take take);

  const Pack& pack_;
  std::unique_ptr<Backend> backend_;
  // For 16-bit floats: the int8 kernels decide close calls, so that a GPU all but never changes a
  // best answer.
  std::unique_ptr<PipelinePool> referee_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Pipeline>> idle_;
};

}  // namespace wordkin
