#include "text/codec.h"

#include <bzlib.h>
#include <lzma.h>
#include <zlib-ng.h>
#include <zstd.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace wordkin {
namespace {

absl::Status Failed(std::string_view name, std::string_view cause) {
  return absl::DataLossError(absl::StrCat("the ", name, " data is damaged (", cause, ")"));
}

// zlib-ng, libbz2 and liblzma name their buffers alike.
auto Pump(auto& stream, std::string_view& in, std::span<char>& out, const auto& call) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(const_cast<char*>(in.data()));
  const size_t offered = stream.avail_in = std::min<size_t>(in.size(), INT32_MAX);
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(out.data());
  stream.avail_out = out.size();
  const auto result = call();
  in.remove_prefix(offered - stream.avail_in);
  out = out.last(stream.avail_out);
  return result;
}

// Tapes and block devices fill a file up with zeros. Returns whether nothing else is there.
bool SkipPadding(std::string_view& in) {
  in.remove_prefix(std::min(in.find_first_not_of('\0'), in.size()));
  return in.empty();
}

class Gzip final : public Codec {
 public:
  explicit Gzip(bool compresses) : compresses_(compresses) {
    constexpr int kGzipWindow = MAX_WBITS + 16;
    const int result =
        compresses ? zng_deflateInit2(&stream_, 2, Z_DEFLATED, kGzipWindow, 8, Z_DEFAULT_STRATEGY)
                   : zng_inflateInit2(&stream_, kGzipWindow);
    if (result != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() override { compresses_ ? zng_deflateEnd(&stream_) : zng_inflateEnd(&stream_); }

  absl::StatusOr<bool> Step(std::string_view& in, std::span<char>& out, bool last) override {
    if (ended_ && SkipPadding(in)) return true;
    if (ended_) zng_inflateReset(&stream_);  // Another member follows.
    const int result = Pump(stream_, in, out, [&] {
      return compresses_ ? zng_deflate(&stream_, last ? Z_FINISH : Z_NO_FLUSH)
                         : zng_inflate(&stream_, Z_NO_FLUSH);
    });
    ended_ = result == Z_STREAM_END;
    if (ended_ || result == Z_OK || result == Z_BUF_ERROR) return ended_;
    return Failed("gzip", stream_.msg != nullptr ? stream_.msg : zng_zError(result));
  }

 private:
  zng_stream stream_{};
  bool compresses_;
  bool ended_ = false;
};

class Bzip2 final : public Codec {
 public:
  explicit Bzip2(bool compresses) : compresses_(compresses) { Start(); }
  ~Bzip2() override { End(); }

  absl::StatusOr<bool> Step(std::string_view& in, std::span<char>& out, bool last) override {
    if (ended_ && SkipPadding(in)) return true;
    if (ended_) {  // Another stream follows, as from pbzip2.
      End();
      Start();
    }
    const int result = Pump(stream_, in, out, [&] {
      return compresses_ ? BZ2_bzCompress(&stream_, last ? BZ_FINISH : BZ_RUN)
                         : BZ2_bzDecompress(&stream_);
    });
    if (result < 0) return Failed("bzip2", absl::StrCat("error ", result));
    return ended_ = result == BZ_STREAM_END;
  }

 private:
  void Start() {
    const int result =
        compresses_ ? BZ2_bzCompressInit(&stream_, 9, 0, 0) : BZ2_bzDecompressInit(&stream_, 0, 0);
    if (result != BZ_OK) throw std::bad_alloc();
  }
  void End() { compresses_ ? BZ2_bzCompressEnd(&stream_) : BZ2_bzDecompressEnd(&stream_); }

  bz_stream stream_{};
  bool compresses_;
  bool ended_ = false;
};

class Xz final : public Codec {
 public:
  explicit Xz(bool compresses) {
    const lzma_ret result = compresses
                                ? lzma_easy_encoder(&stream_, 1, LZMA_CHECK_CRC64)
                                : lzma_stream_decoder(&stream_, UINT64_MAX, LZMA_CONCATENATED);
    if (result != LZMA_OK) throw std::bad_alloc();
  }
  ~Xz() override { lzma_end(&stream_); }

  absl::StatusOr<bool> Step(std::string_view& in, std::span<char>& out, bool last) override {
    const lzma_ret result =
        Pump(stream_, in, out, [&] { return lzma_code(&stream_, last ? LZMA_FINISH : LZMA_RUN); });
    if (result == LZMA_OK || result == LZMA_STREAM_END || result == LZMA_BUF_ERROR)
      return result == LZMA_STREAM_END;
    return Failed("xz", absl::StrCat("error ", result));
  }

 private:
  lzma_stream stream_ = LZMA_STREAM_INIT;
};

class Zstd final : public Codec {
 public:
  explicit Zstd(bool compresses)
      : encoder_(compresses ? ZSTD_createCCtx() : nullptr),
        decoder_(compresses ? nullptr : ZSTD_createDCtx()) {
    if (encoder_ == nullptr && decoder_ == nullptr) throw std::bad_alloc();
    if (compresses) ZSTD_CCtx_setParameter(encoder_, ZSTD_c_checksumFlag, 1);
    if (!compresses) ZSTD_DCtx_setParameter(decoder_, ZSTD_d_windowLogMax, 31);  // For --long=31.
  }
  ~Zstd() override {
    ZSTD_freeCCtx(encoder_);
    ZSTD_freeDCtx(decoder_);
  }

  absl::StatusOr<bool> Step(std::string_view& in, std::span<char>& out, bool last) override {
    if (ended_ && in.empty()) return true;
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const size_t left =
        encoder_ != nullptr
            ? ZSTD_compressStream2(encoder_, &to, &from, last ? ZSTD_e_end : ZSTD_e_continue)
            : ZSTD_decompressStream(decoder_, &to, &from);
    if (ZSTD_isError(left) != 0) return Failed("zstd", ZSTD_getErrorName(left));
    in.remove_prefix(from.pos);
    out = out.subspan(to.pos);
    return ended_ = left == 0 && (last || decoder_ != nullptr);
  }

 private:
  ZSTD_CCtx* encoder_;
  ZSTD_DCtx* decoder_;
  bool ended_ = false;
};

template <class Own>
std::unique_ptr<Codec> Make(bool compresses) {
  return std::make_unique<Own>(compresses);
}

struct Kind {
  std::string_view extension;
  std::string_view magic;  // A question mark stands for any byte.
  std::unique_ptr<Codec> (*make)(bool compresses);
};

constexpr Kind kKinds[] = {
    {".gz", "\x1F\x8B", Make<Gzip>},          {".bz2", "BZh?1AY&SY", Make<Bzip2>},
    {".bz2", "BZh?\x17rE8P", Make<Bzip2>},  // Of no bytes.
    {".xz", "\xFD\x37\x7A\x58", Make<Xz>},    {".zst", "\x28\xB5\x2F\xFD", Make<Zstd>},
    {".zst", "\x50\x2A\x4D\x18", Make<Zstd>},  // pzstd starts with a frame to be skipped.
};

// Plain text under one of these names would mislead.
constexpr std::string_view kUnwritten[] = {".7z",  ".br",  ".lz", ".lz4", ".lzma",
                                           ".lzo", ".tgz", ".z",  ".zip", ".zstd"};

// As far as both go.
bool Agrees(std::string_view start, const Kind& kind) {
  const auto same = [](char byte, char wanted) { return wanted == '?' || byte == wanted; };
  const auto [left, unmatched] = std::ranges::mismatch(start, kind.magic, same);
  return left == start.end() || unmatched == kind.magic.end();
}

const Kind* KindOfName(const std::filesystem::path& path) {
  const auto* kind = std::ranges::find_if(kKinds, [&](const Kind& each) {
    return absl::EqualsIgnoreCase(each.extension, path.extension().string());
  });
  return kind == std::end(kKinds) ? nullptr : kind;
}

}  // namespace

std::pair<std::filesystem::path, std::string_view> SplitCompression(
    const std::filesystem::path& path) {
  const Kind* kind = KindOfName(path);
  if (kind == nullptr) return {path, ""};
  return {path.parent_path() / path.stem(), kind->extension};
}

bool Codec::IsUndecided(std::string_view start) {
  return std::ranges::any_of(kKinds, [&](const Kind& kind) {
    return start.size() < kind.magic.size() && Agrees(start, kind);
  });
}

std::unique_ptr<Codec> Codec::Decoder(std::string_view start) {
  for (const Kind& kind : kKinds) {
    if (start.size() >= kind.magic.size() && Agrees(start, kind))
      return kind.make(/*compresses=*/false);
  }
  return nullptr;
}

std::unique_ptr<Codec> Codec::Encoder(const std::filesystem::path& path) {
  const Kind* kind = KindOfName(path);
  return kind == nullptr ? nullptr : kind->make(/*compresses=*/true);
}

absl::Status Codec::CheckExtension(const std::filesystem::path& path) {
  if (std::ranges::count(kUnwritten, absl::AsciiStrToLower(path.extension().string())) == 0)
    return absl::OkStatus();
  return absl::UnavailableError(
      absl::StrCat(path.string(), ": an output can be compressed as .gz, .bz2, .xz or .zst"));
}

}  // namespace wordkin
