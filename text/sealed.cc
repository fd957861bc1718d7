#include "text/sealed.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "text/sections.h"

namespace wordkin {
namespace {

constexpr size_t kPiece = size_t{4} << 20;

// As Checksum, of bytes in the file.
std::uint64_t ChecksumAndEvict(std::string_view bytes, const WholeFile& file) {
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  for (size_t at = 0; at < bytes.size(); at += kPiece) {
    const std::string_view piece = bytes.substr(at, kPiece);
    XXH3_64bits_update(&state, piece.data(), piece.size());
    file.Evict(piece);
  }
  return XXH3_64bits_digest(&state);
}

}  // namespace

std::uint64_t Checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::string InHex(std::uint64_t checksum) {
  return absl::StrCat(absl::Hex(checksum, absl::kZeroPad16));
}

std::string Seal::Close(std::string_view body) const {
  std::string bytes(magic);
  AppendSection(std::array{version, Checksum(body)}, bytes);
  return std::move(bytes.append(body));
}

absl::StatusOr<Seal::Content> Seal::Open(const WholeFile& file) const {
  std::string_view bytes = file.bytes();
  if (!absl::ConsumePrefix(&bytes, magic))
    return absl::DataLossError(absl::StrCat("not a wordkin ", noun));
  ABSL_ASSIGN_OR_RETURN(const auto header, TakeArray<std::uint64_t>(bytes));
  if (header.size() != 2) return absl::DataLossError("the header is malformed");
  if (header[0] < 1 || header[0] > version) {
    return absl::FailedPreconditionError(
        absl::StrCat("the ", noun, " has format version ", header[0],
                     ", and this wordkin reads versions 1 to ", version));
  }
  if (header[1] != ChecksumAndEvict(bytes, file)) {
    return absl::DataLossError("the checksum does not match");
  }
  return Content{header[0], header[1], bytes};
}

absl::Status Seal::Explain(const std::filesystem::path& path, const absl::Status& status) const {
  if (!absl::IsDataLoss(status)) return At(path.string(), status);
  return absl::DataLossError(absl::StrCat(path.string(), ": the ", noun, " is damaged (",
                                          status.message(), "); delete it and build it again"));
}

}  // namespace wordkin
