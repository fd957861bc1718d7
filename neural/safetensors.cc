#include "neural/safetensors.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/sections.h"

namespace wordkin {
namespace {

constexpr std::string_view kMetadata = "__metadata__";

absl::Status BadTensor(std::string_view name) {
  return absl::DataLossError(absl::StrCat("the tensor '", name, "' is missing or malformed"));
}

}  // namespace

std::vector<float> Matrix::ToFloats() const {
  std::vector<float> floats(values.size());
  for (size_t row = 0, at = 0; row < scales.size(); ++row) {
    for (int column = 0; column < columns; ++column, ++at) {
      floats[at] = static_cast<float>(values[at]) * scales[row];
    }
  }
  return floats;
}

absl::StatusOr<TensorFile> TensorFile::Parse(std::string_view bytes) {
  ABSL_ASSIGN_OR_RETURN(const std::string_view header, TakeSection(bytes));
  if (SectionPadding(header.size()) != 0) {
    return absl::DataLossError(
        "the safetensors header must be padded to eight bytes, as the usual writers do");
  }
  TensorFile file;
  try {
    const auto tensors = nlohmann::json::parse(header);
    for (const auto& [name, tensor] : tensors.items()) {
      if (name == kMetadata) {
        tensor.get_to(file.texts_);
        continue;
      }
      const auto [begin, end] = tensor.at("data_offsets").get<std::pair<size_t, size_t>>();
      if (begin > end || end > bytes.size()) return BadTensor(name);
      file.tensors_[name] = {tensor.at("dtype"), bytes.substr(begin, end - begin)};
    }
  } catch (const nlohmann::json::exception& error) {
    return absl::DataLossError(absl::StrCat("not a safetensors file: ", error.what()));
  }
  return file;
}

absl::StatusOr<std::string_view> TensorFile::Find(const std::string& name,
                                                  std::string_view type) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end() || found->second.type != type) return BadTensor(name);
  return found->second.bytes;
}

absl::StatusOr<Matrix> TensorFile::GetMatrix(const std::string& name, int rows, int columns) const {
  Matrix matrix{rows, columns, {}, {}};
  ABSL_ASSIGN_OR_RETURN(const std::string_view bytes, Find(name, "I8"));
  ABSL_ASSIGN_OR_RETURN(matrix.values, AsArray<std::int8_t>(bytes));
  ABSL_ASSIGN_OR_RETURN(matrix.scales, GetFloats(name + ".scale", rows));
  if (matrix.values.size() != static_cast<size_t>(rows) * columns) return BadTensor(name);
  return matrix;
}

absl::StatusOr<std::span<const float>> TensorFile::GetFloats(const std::string& name,
                                                             size_t size) const {
  ABSL_ASSIGN_OR_RETURN(const std::string_view bytes, Find(name, "F32"));
  ABSL_ASSIGN_OR_RETURN(const std::span<const float> floats, AsArray<float>(bytes));
  const bool finite = std::ranges::all_of(floats, [](float x) { return std::isfinite(x); });
  if (floats.size() != size || !finite) return BadTensor(name);
  return floats;
}

absl::StatusOr<std::span<const std::uint32_t>> TensorFile::GetIntegers(
    const std::string& name) const {
  ABSL_ASSIGN_OR_RETURN(const std::string_view bytes, Find(name, "U32"));
  return AsArray<std::uint32_t>(bytes);
}

std::string TensorFile::GetText(const std::string& name) const {
  const auto found = texts_.find(name);
  return found == texts_.end() ? "" : found->second;
}

void TensorWriter::AddMatrix(const std::string& name, std::span<const float> values,
                             size_t columns) {
  std::vector<std::int8_t> quantized;
  std::vector<float> scales;
  for (size_t at = 0; at < values.size(); at += columns) {
    const std::span<const float> row = values.subspan(at, columns);
    float largest = 1e-12F;
    for (const float value : row) largest = std::max(largest, std::abs(value));
    scales.push_back(largest / INT8_MAX);
    for (const float value : row) {
      quantized.push_back(static_cast<std::int8_t>(std::lround(value / scales.back())));
    }
  }
  tensors_.push_back({name, "I8", {scales.size(), columns}, std::string(AsBytes(quantized))});
  AddFloats(name + ".scale", scales);
}

void TensorWriter::AddFloats(const std::string& name, std::span<const float> values) {
  tensors_.push_back({name, "F32", {values.size()}, std::string(AsBytes(values))});
}

void TensorWriter::AddIntegers(const std::string& name, std::span<const std::uint32_t> values) {
  tensors_.push_back({name, "U32", {values.size()}, std::string(AsBytes(values))});
}

std::string TensorWriter::Finish() const {
  // The format allows no padding between tensors, so bytes go last to keep the others aligned.
  std::vector<Tensor> tensors = tensors_;
  std::ranges::stable_partition(tensors, [](const Tensor& tensor) { return tensor.type != "I8"; });
  nlohmann::json header = {{kMetadata, texts_}};
  std::string data;
  for (const Tensor& tensor : tensors) {
    header[tensor.name] = {{"dtype", tensor.type},
                           {"shape", tensor.shape},
                           {"data_offsets", {data.size(), data.size() + tensor.bytes.size()}}};
    data += tensor.bytes;
  }
  std::string text = header.dump();
  text.append(SectionPadding(text.size()), ' ');
  std::string file;
  AppendSection(text, file);
  return file + data;
}

}  // namespace wordkin
