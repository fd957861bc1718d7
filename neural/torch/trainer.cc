#include "neural/torch/trainer.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Parallel.h>
#include <c10/core/GradMode.h>

#include <algorithm>
#include <numeric>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/file.h"
#include "text/hash.h"

namespace wordkin {
namespace {

constexpr double kWarmUp = 0.05;
constexpr double kMaxGradientNorm = 2;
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

class Optimizer {
 public:
  explicit Optimizer(Parameters parameters) : parameters_(std::move(parameters)) {
    for (const at::Tensor& parameter : parameters_) {
      means_.push_back(at::zeros_like(parameter));
      variances_.push_back(at::zeros_like(parameter));
      parameter.set_requires_grad(true);
    }
  }

  const Parameters& parameters() const { return parameters_; }

  void Step(const at::Tensor& loss, double learning_rate, double weight_decay) {
    loss.backward();
    const c10::NoGradGuard no_gradients;
    Parameters gradients;
    double norm = 0;
    for (const at::Tensor& parameter : parameters_) {
      gradients.push_back(parameter.grad().defined() ? parameter.grad().contiguous()
                                                     : at::zeros_like(parameter));
      parameter.mutable_grad().reset();
      norm += gradients.back().view(-1).dot(gradients.back().view(-1)).item<double>();
    }
    const auto shrink = static_cast<float>(std::max(1.0, std::sqrt(norm) / kMaxGradientNorm));
    steps_ += 1;
    at::_fused_adamw_(parameters_, gradients, means_, variances_, {},
                      Parameters(parameters_.size(), steps_), learning_rate, /*beta1=*/0.9,
                      /*beta2=*/0.99, weight_decay, /*eps=*/1e-8, /*amsgrad=*/false,
                      /*maximize=*/false, /*grad_scale=*/at::full({}, shrink));
  }

  absl::Status Save(const std::filesystem::path& path, std::uint32_t run, int epochs) const {
    TensorWriter writer;
    writer.AddIntegers("run", std::vector<std::uint32_t>{run, static_cast<unsigned>(epochs)});
    const Parameters state = State();
    for (size_t i = 0; i < state.size(); ++i) writer.AddFloats(absl::StrCat(i), ToSpan(state[i]));
    return WriteFile(path, writer.Finish());
  }

  // Returns the epochs already done: none if the checkpoint is absent or of another run.
  absl::StatusOr<int> Restore(const std::filesystem::path& path, std::uint32_t run) {
    if (!std::filesystem::exists(path)) return 0;
    ABSL_ASSIGN_OR_RETURN(const MappedFile mapped, MappedFile::Open(path));
    ABSL_ASSIGN_OR_RETURN(const TensorFile file, TensorFile::Parse(mapped.bytes()));
    ABSL_ASSIGN_OR_RETURN(const auto saved, file.GetIntegers("run"));
    if (saved.size() != 2 || saved[0] != run) return 0;
    const c10::NoGradGuard no_gradients;
    const Parameters state = State();
    for (size_t i = 0; i < state.size(); ++i) {
      ABSL_ASSIGN_OR_RETURN(const auto values, file.GetFloats(absl::StrCat(i), state[i].numel()));
      state[i].copy_(ToTensor(values).view_as(state[i]));
    }
    return static_cast<int>(saved[1]);
  }

 private:
  Parameters State() const {
    Parameters state = {steps_};
    for (const Parameters* part : {&parameters_, &means_, &variances_}) {
      state.insert(state.end(), part->begin(), part->end());
    }
    return state;
  }

  Parameters parameters_;
  Parameters means_;
  Parameters variances_;
  at::Tensor steps_ = at::zeros({});
};

absl::StatusOr<std::string> Loop(const Objective& objective, const Schedule& schedule,
                                 const TrainingOptions& options) {
  at::set_num_threads(1);
  const std::vector<int> sizes = objective.ExampleSizes();
  Optimizer optimizer(objective.Initialize(at::detail::createCPUGenerator(options.seed)));
  const auto run =
      static_cast<std::uint32_t>(Hash(objective.Fingerprint(), options.seed, options.epochs));
  ABSL_ASSIGN_OR_RETURN(
      int epoch, At(options.checkpoint.string(), optimizer.Restore(options.checkpoint, run)));
  while (epoch < options.epochs) {
    // Each epoch has a seed of its own, so that resuming needs no generator state.
    const std::uint64_t seed = Hash(options.seed, epoch);
    const at::Generator random = at::detail::createCPUGenerator(seed);
    const std::vector<std::vector<int>> batches = MakeBatches(sizes, schedule.batch_size, seed);
    const auto count = static_cast<double>(batches.size());
    double done = epoch * count;
    double mean_loss = 0;
    for (const std::vector<int>& batch : batches) {
      const double share = (done++ + 0.5) / (count * options.epochs);
      const at::Tensor loss = objective.Loss(optimizer.parameters(), batch, random);
      optimizer.Step(loss, schedule.learning_rate * std::min(share / kWarmUp, 1 - share),
                     schedule.weight_decay);
      mean_loss += loss.item<double>() / count;
    }
    ++epoch;
    if (!options.checkpoint.empty()) {
      ABSL_RETURN_IF_ERROR(optimizer.Save(options.checkpoint, run, epoch));
    }
    if (options.progress) options.progress(epoch, mean_loss);
  }
  return objective.Export(optimizer.parameters());
}

}  // namespace

absl::StatusOr<std::string> Train(const Objective& objective, const Schedule& schedule,
                                  const TrainingOptions& options) {
  try {
    return Loop(objective, schedule, options);
  } catch (const c10::Error& error) {
    return absl::InternalError(absl::StrCat("LibTorch: ", error.what_without_backtrace()));
  }
}

}  // namespace wordkin
