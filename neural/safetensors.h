// Weights in the safetensors format, which holds numbers only: opening a file runs no code.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace wordkin {

// Eight-bit values with one scale a row. Stored as the tensors NAME (I8) and NAME.scale (F32).
struct Matrix {
  std::vector<float> ToFloats() const;

  int rows = 0;
  int columns = 0;
  std::span<const std::int8_t> values;
  std::span<const float> scales;
};

// Points into the bytes that it was parsed from.
class TensorFile {
 public:
  static absl::StatusOr<TensorFile> Parse(std::string_view bytes);

  // Each fails unless the tensor is there, with this type and size.
  absl::StatusOr<Matrix> GetMatrix(const std::string& name, int rows, int columns) const;
  absl::StatusOr<std::span<const float>> GetFloats(const std::string& name, size_t size) const;
  absl::StatusOr<std::span<const std::uint32_t>> GetIntegers(const std::string& name) const;
  // From the metadata; empty if absent.
  std::string GetText(const std::string& name) const;

 private:
  struct Tensor {
    std::string type;
    std::string_view bytes;
  };

  absl::StatusOr<std::string_view> Find(const std::string& name, std::string_view type) const;

  std::map<std::string, Tensor> tensors_;
  std::map<std::string, std::string> texts_;
};

class TensorWriter {
 public:
  void AddMatrix(const std::string& name, std::span<const float> values, size_t columns);
  void AddFloats(const std::string& name, std::span<const float> values);
  void AddIntegers(const std::string& name, std::span<const std::uint32_t> values);
  void SetText(const std::string& name, const std::string& text) { texts_[name] = text; }

  std::string Finish() const;

 private:
  struct Tensor {
    std::string name;
    std::string type;
    std::vector<size_t> shape;
    std::string bytes;
  };

  std::vector<Tensor> tensors_;
  std::map<std::string, std::string> texts_;
};

}  // namespace wordkin
