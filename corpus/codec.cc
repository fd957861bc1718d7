#include "corpus/codec.h"

#define ZLIB_CONST
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>

#include "absl/strings/str_cat.h"

namespace wordkin {
namespace {

absl::Status Failed(std::string_view name, std::string_view cause) {
  return absl::DataLossError(absl::StrCat("the ", name, " data is damaged (", cause, ")"));
}

// zlib and liblzma name their buffers alike.
auto Pump(auto& stream, std::string_view& in, std::span<char>& out, const auto& call) {
  stream.next_in = reinterpret_cast<const unsigned char*>(in.data());
  stream.avail_in = in.size();
  stream.next_out = reinterpret_cast<unsigned char*>(out.data());
  stream.avail_out = out.size();
  const auto result = call();
  in.remove_prefix(in.size() - stream.avail_in);
  out = out.last(stream.avail_out);
  return result;
}

class Gzip final : public Codec {
 public:
  explicit Gzip(bool compresses) : compresses_(compresses) {
    constexpr int kGzipWindow = MAX_WBITS + 16;
    const int result =
        compresses ? deflateInit2(&stream_, 4, Z_DEFLATED, kGzipWindow, 8, Z_DEFAULT_STRATEGY)
                   : inflateInit2(&stream_, kGzipWindow);
    if (result != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() override { compresses_ ? deflateEnd(&stream_) : inflateEnd(&stream_); }

  absl::StatusOr<bool> Step(std::string_view& in, std::span<char>& out, bool last) override {
    if (ended_ && in.empty()) return true;
    if (ended_) inflateReset(&stream_);  // Another member follows.
    const int result = Pump(stream_, in, out, [&] {
      return compresses_ ? deflate(&stream_, last ? Z_FINISH : Z_NO_FLUSH)
                         : inflate(&stream_, Z_NO_FLUSH);
    });
    ended_ = result == Z_STREAM_END;
    if (ended_ || result == Z_OK || result == Z_BUF_ERROR) return ended_;
    return Failed("gzip", stream_.msg != nullptr ? stream_.msg : zError(result));
  }

 private:
  z_stream stream_{};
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

}  // namespace

constinit const std::array<Codec::Kind, 3> Codec::kKinds = {{
    {".gz", "\x1F\x8B", Make<Gzip>},
    {".xz", "\xFD\x37\x7A\x58", Make<Xz>},
    {".zst", "\x28\xB5\x2F\xFD", Make<Zstd>},
}};

}  // namespace wordkin
