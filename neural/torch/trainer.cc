#include "neural/torch/trainer.h"

#include <ATen/Parallel.h>
#include <c10/core/StreamGuard.h>

#include <algorithm>
#include <numeric>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "neural/schedule.h"
#include "neural/torch/optimizer.h"
#include "text/file.h"
#include "text/hash.h"

namespace wordkin {
namespace {

constexpr size_t kBatchesPerPool = 16;

std::vector<std::vector<int>> MakeBatches(const std::vector<int>& sizes, size_t batch_size,
                                          std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<int> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, random);
  std::vector<std::vector<int>> batches;
  for (size_t at = 0; at < order.size(); at += batch_size) {
    const std::span<int> rest = std::span(order).subspan(at);
    if (batches.size() % kBatchesPerPool == 0) {
      std::ranges::stable_sort(rest.first(std::min(rest.size(), kBatchesPerPool * batch_size)), {},
                               [&](int example) { return sizes[example]; });
    }
    const std::span<int> batch = rest.first(std::min(rest.size(), batch_size));
    batches.emplace_back(batch.begin(), batch.end());
  }
  std::ranges::shuffle(batches, random);
  return batches;
}

absl::Status Save(const Parameters& state, const std::filesystem::path& path, std::uint32_t run,
                  int epochs) {
  TensorWriter writer;
  writer.AddIntegers("run", std::vector<std::uint32_t>{run, static_cast<unsigned>(epochs)});
  for (size_t i = 0; i < state.size(); ++i)
    writer.AddFloats(absl::StrCat(i), ToSpan(ToHost(state[i])));
  return WriteFile(path, writer.Finish());
}

// Returns the epochs already done: none if the checkpoint is absent or of another run.
absl::StatusOr<int> Restore(const Parameters& state, const std::filesystem::path& path,
                            std::uint32_t run) {
  if (!std::filesystem::exists(path)) return 0;
  ABSL_ASSIGN_OR_RETURN(const WholeFile mapped, WholeFile::Open(path));
  ABSL_ASSIGN_OR_RETURN(const TensorFile file, TensorFile::Parse(mapped.bytes()));
  ABSL_ASSIGN_OR_RETURN(const auto saved, file.GetIntegers("run"));
  if (saved.size() != 2 || saved[0] != run) return 0;
  for (size_t i = 0; i < state.size(); ++i) {
    ABSL_ASSIGN_OR_RETURN(const auto values, file.GetFloats(absl::StrCat(i), state[i].numel()));
    state[i].copy_(ToTensor(values).view_as(state[i]));
  }
  return static_cast<int>(saved[1]);
}

absl::StatusOr<std::string> Loop(const Objective& objective, const Schedule& schedule,
                                 const TrainingOptions& options, at::Device device) {
  at::set_num_threads(1);
  const c10::StreamGuard stream(ThreadStream(device));  // Folds train side by side.
  const std::vector<int> sizes = objective.ExampleSizes();
  Optimizer optimizer(objective.Initialize(NewGenerator(at::kCPU, options.seed)), device);
  const auto run =
      static_cast<std::uint32_t>(Hash(objective.Fingerprint(), options.seed, options.epochs));
  ABSL_ASSIGN_OR_RETURN(int epoch, At(options.checkpoint.string(),
                                      Restore(optimizer.State(), options.checkpoint, run)));
  while (epoch < options.epochs) {
    // Each epoch has a seed of its own, so that resuming needs no generator state.
    const std::uint64_t seed = Hash(options.seed, epoch);
    const at::Generator random = NewGenerator(device, seed);
    const std::vector<std::vector<int>> batches = MakeBatches(sizes, schedule.batch_size, seed);
    const auto count = static_cast<double>(batches.size());
    double done = epoch * count;
    at::Tensor losses = at::zeros({}, at::TensorOptions(device).dtype(at::kDouble));
    for (const std::vector<int>& batch : batches) {
      const at::Tensor loss = objective.Backward(optimizer.parameters(), batch, random);
      optimizer.Step(schedule.learning_rate * RateShare(done++, count * options.epochs),
                     schedule.weight_decay);
      losses += loss.detach();
    }
    ++epoch;
    if (!options.checkpoint.empty()) {
      ABSL_RETURN_IF_ERROR(Save(optimizer.State(), options.checkpoint, run, epoch));
    }
    if (options.progress) options.progress(epoch, losses.item<double>() / count);
  }
  Parameters trained;
  for (const at::Tensor& parameter : optimizer.parameters()) trained.push_back(ToHost(parameter));
  return objective.Export(trained);
}

}  // namespace

absl::StatusOr<std::string> Train(const Objective& objective, const Schedule& schedule,
                                  const TrainingOptions& options, at::Device device) {
  return Catching([&] { return Loop(objective, schedule, options, device); });
}

}  // namespace wordkin
