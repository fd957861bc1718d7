#include "lookup/open.h"

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "hybrid/pack.h"
#include "lookup/att.h"
#include "lookup/from_grammar.h"
#include "lookup/openfst.h"
#include "text/file.h"

namespace wordkin {
namespace {

struct Foreign {
  std::string_view magic;
  std::string_view what;
};

constexpr Foreign kForeign[] = {
    {"##foma-net", "foma's own format; convert it with foma's `load` and `write att`"},
    {{"HFST\0", 5}, "HFST's binary format; convert it with hfst-fst2txt"},
    {"LTTB", "lttoolbox's binary format; convert it with lt-print -H"},

    {kTransducerSeal.magic, "compiled already"},
};

absl::StatusOr<CompiledNet> OpenCompiled(const WholeFile& file, Direction direction) {
  ABSL_ASSIGN_OR_RETURN(const Seal::Content content, kTransducerSeal.Open(file));
  ABSL_ASSIGN_OR_RETURN(CompiledNet net, CompiledNet::Parse(content.body, direction));
  net.owner = std::make_shared<WholeFile>(file);
  return net;
}

}  // namespace

absl::StatusOr<Net> ReadNet(const std::filesystem::path& path, const AttOptions& options) {
  ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::OpenText(path));
  const std::string_view bytes = file.bytes();
  if (IsOpenFst(bytes)) {
    ABSL_ASSIGN_OR_RETURN(const std::string text, OpenFstAsAtt(path, bytes, options.key));
    return ReadAtt(text, path.string(), options);
  }
  for (const auto& [magic, what] : kForeign) {
    if (bytes.starts_with(magic)) {
      return absl::InvalidArgumentError(absl::StrCat(path.string(), ": this is ", what));
    }
  }
  if (!bytes.starts_with(kPackSeal.magic)) return ReadAtt(bytes, path.string(), options);
  ABSL_ASSIGN_OR_RETURN(const Pack pack, Pack::Open(path));
  return NetOfGrammar(pack.grammar);
}

absl::StatusOr<CompiledNet> OpenTransducer(const std::filesystem::path& path, Direction direction,
                                           const AttOptions& options) {
  ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::Open(path));
  if (file.bytes().starts_with(kTransducerSeal.magic)) {
    absl::StatusOr<CompiledNet> net = OpenCompiled(file, direction);
    return net.ok() ? std::move(net) : kTransducerSeal.Explain(path, net.status());
  }
  ABSL_ASSIGN_OR_RETURN(const Net source, ReadNet(path, options));
  const auto body = std::make_shared<std::string>(CompileNet(source, {direction}));
  ABSL_ASSIGN_OR_RETURN(CompiledNet net, At(path.string(), CompiledNet::Parse(*body, direction)));
  net.owner = body;
  return net;
}

absl::StatusOr<std::string> CompileTransducer(const std::filesystem::path& path,
                                              const AttOptions& options) {
  ABSL_ASSIGN_OR_RETURN(const Net net, ReadNet(path, options));
  return kTransducerSeal.Close(CompileNet(net, {Direction::kForward, Direction::kInverse}));
}

}  // namespace wordkin
