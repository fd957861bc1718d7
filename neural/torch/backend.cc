#include "neural/torch/backend.h"

#include <ATen/Parallel.h>
#include <c10/core/InferenceMode.h>
#include <c10/core/StreamGuard.h>

namespace wordkin {
namespace {

// A session may take each batch from another thread, and all these settings are the thread's. A
// batch ends with a wait for its stream, so no work is pending when the session moves to another.
class TorchSession final : public Session {
 public:
  TorchSession(const Architecture& architecture, const Parameters& parameters)
      : device_(parameters[0].device()), inner_(architecture, TorchOps(parameters)) {}

  void Start(std::span<const Query> queries) override {
    const Settings settings{c10::StreamGuard(ThreadStream(device_))};
    inner_.Start(queries);
  }

  Distributions Rewind() override {
    const Settings settings{c10::StreamGuard(ThreadStream(device_))};
    return inner_.Rewind();
  }

  Distributions Advance(std::span<const int> parents, const Steps& steps) override {
    const Settings settings{c10::StreamGuard(ThreadStream(device_))};
    return inner_.Advance(parents, steps);
  }

 private:
  struct Settings {
    c10::StreamGuard stream;
    c10::InferenceMode no_gradients{true};
  };

  at::Device device_;
  NetworkSession<TorchOps> inner_;
};

class TorchBackend final : public Backend {
 public:
  TorchBackend(Architecture architecture, Parameters parameters, size_t batch_size)
      : architecture_(std::move(architecture)),
        parameters_(std::move(parameters)),
        batch_size_(batch_size) {}

  std::unique_ptr<Session> NewSession() const override {
    at::set_num_threads(1);  // The caller spreads batches over threads itself.
    return std::make_unique<TorchSession>(architecture_, parameters_);
  }

  size_t batch_size() const override { return batch_size_; }

 private:
  Architecture architecture_;
  Parameters parameters_;
  size_t batch_size_;
};

}  // namespace

std::unique_ptr<Backend> NewTorchBackend(const Architecture& architecture,
                                         const Parameters& parameters, at::Device device,
                                         at::ScalarType precision, size_t batch_size) {
  Parameters placed;
  // These copies block, so they are whole before any other stream reads them.
  for (const at::Tensor& parameter : parameters)
    placed.push_back(parameter.to(precision).to(device));
  return std::make_unique<TorchBackend>(architecture, std::move(placed), batch_size);
}

}  // namespace wordkin
