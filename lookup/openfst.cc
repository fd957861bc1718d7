#include "lookup/openfst.h"

#include <fst/vector-fst.h>

#include <algorithm>
#include <sstream>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "text/file.h"
#include "text/word.h"

namespace wordkin {
namespace {

using fst::StdArc;
using fst::StdVectorFst;

constexpr std::string_view kFstMagic = "\xD6\xFD\xB2\x7E";
// An archive of the usual kind, STTable, has this magic number and version; each key and its
// transducer; and then the number of entries, their offsets, and the number again. OpenFst's own
// reader is not used, since it takes any type of transducer.
constexpr std::string_view kFarStart = {"\x5C\xF3\xB2\x7E\x01\0\0\0", 8};

absl::Status Damaged() {
  return absl::InvalidArgumentError("OpenFst cannot read it; it is damaged or cut short");
}

// OpenFst reserves memory for whatever a count says, so this walks through a transducer before it
// does. Past the end of the bytes, all that is taken is empty or 0.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : rest_(bytes) {}

  template <class T>
  T TakeNumber() {
    T number = 0;
    std::ranges::copy(Take(1, sizeof(T)), reinterpret_cast<char*>(&number));
    return number;
  }
  std::string_view TakeString() { return Take(TakeNumber<std::uint32_t>(), 1); }

  absl::StatusOr<std::string_view> TakeTransducer() {
    const std::string_view all = rest_;
    if (Take(kFstMagic.size(), 1) != kFstMagic) return Damaged();
    if (TakeString() != "vector" || TakeString() != StdArc::Type()) {
      return !ok_ ? Damaged()
                  : absl::InvalidArgumentError(
                        "only vector transducers with standard arcs are read; convert it with "
                        "fstconvert or "
                        "fstprint");
    }
    TakeNumber<std::int32_t>();  // The version.
    const auto flags = TakeNumber<std::int32_t>();
    Take(2, sizeof(std::int64_t));  // The properties and the start.
    const auto states = TakeNumber<std::int64_t>();
    TakeNumber<std::int64_t>();  // The number of arcs.
    for (const int table : {fst::FstHeader::HAS_ISYMBOLS, fst::FstHeader::HAS_OSYMBOLS}) {
      if ((flags & table) != 0) SkipSymbols();
    }
    for (std::int64_t state = 0;
         ok_ && (states == fst::kNoStateId ? !rest_.empty() : state != states); ++state) {
      TakeNumber<float>();  // The final weight.
      Take(TakeNumber<std::uint64_t>(), sizeof(StdArc));
    }
    if (!ok_) return Damaged();
    return all.substr(0, all.size() - rest_.size());
  }

 private:
  std::string_view Take(std::uint64_t count, size_t size) {
    ok_ = ok_ && count <= rest_.size() / size;
    const std::string_view taken = rest_.substr(0, ok_ ? count * size : 0);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void SkipSymbols() {
    TakeNumber<std::int32_t>();  // Its magic number, name, and next free label.
    TakeString();
    TakeNumber<std::int64_t>();
    for (auto left = TakeNumber<std::uint64_t>(); ok_ && left > 0; --left) {
      TakeString();
      TakeNumber<std::int64_t>();
    }
  }

  std::string_view rest_;
  bool ok_ = true;
};

absl::StatusOr<std::string_view> FindInArchive(std::string_view bytes, const std::string& key) {
  const auto count =
      Cursor(bytes.substr(bytes.size() - sizeof(std::int64_t))).TakeNumber<std::int64_t>();
  Cursor cursor(bytes.substr(kFarStart.size()));
  std::vector<std::string_view> keys;
  while (std::ssize(keys) < count) {
    keys.push_back(cursor.TakeString());
    ABSL_ASSIGN_OR_RETURN(const std::string_view transducer, cursor.TakeTransducer());
    if (keys.back() == key || (key.empty() && count == 1)) return transducer;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("name one of its transducers with --key: ", absl::StrJoin(keys, ", ")));
}

// OpenFst's own test trusts the file's header, or else its arcs' targets.
bool IsAcceptor(const StdVectorFst& machine) {
  for (int state = 0; state < machine.NumStates(); ++state) {
    for (fst::ArcIterator<StdVectorFst> arcs(machine, state); !arcs.Done(); arcs.Next()) {
      if (arcs.Value().ilabel != arcs.Value().olabel) return false;
    }
  }
  return true;
}

absl::StatusOr<std::string> AsAtt(const StdVectorFst& machine) {
  const fst::SymbolTable* inputs = machine.InputSymbols();
  const fst::SymbolTable* outputs = machine.OutputSymbols();
  const bool named = inputs != nullptr || outputs != nullptr;
  if (named && (inputs == nullptr || outputs == nullptr)) {
    if (!IsAcceptor(machine)) {
      return absl::InvalidArgumentError(
          "only one of its tapes has a symbol table; add the other with fstsymbols");
    }
    inputs = outputs = inputs == nullptr ? outputs : inputs;
  }
  const auto name = [&](const fst::SymbolTable* table, int label) {
    if (!named) return absl::StrCat(label);
    return label == 0 ? "@0@"
                      : absl::StrReplaceAll(
                            table->Find(label),
                            {{" ", "@_SPACE_@"}, {"\t", "@_TAB_@"}, {"<space>", "@_SPACE_@"}});
  };
  const int start = machine.Start();
  if (start < 0) return "";
  // The start changes places with state 0.
  const auto swapped = [&](int state) { return state == start ? 0 : (state == 0 ? start : state); };
  std::string text;
  for (int number = 0; number < machine.NumStates(); ++number) {
    for (fst::ArcIterator<StdVectorFst> arcs(machine, swapped(number)); !arcs.Done(); arcs.Next()) {
      const StdArc& arc = arcs.Value();
      if (arc.nextstate < 0 || arc.nextstate >= machine.NumStates()) return Damaged();
      absl::StrAppendFormat(&text, "%d\t%d\t%s\t%s\t%.9g\n", number, swapped(arc.nextstate),
                            name(inputs, arc.ilabel), name(outputs, arc.olabel),
                            arc.weight.Value());
    }
    if (const auto weight = machine.Final(swapped(number)); weight != StdArc::Weight::Zero()) {
      absl::StrAppendFormat(&text, "%d\t%.9g\n", number, weight.Value());
    }
    if (text.empty()) break;  // The start leads nowhere.
  }
  return text;
}

}  // namespace

bool IsOpenFst(std::string_view bytes) {
  return bytes.starts_with(kFstMagic) || bytes.starts_with(kFarStart);
}

absl::StatusOr<std::string> OpenFstAsAtt(const std::filesystem::path& path, std::string_view bytes,
                                         const std::string& key) {
  const auto convert = [&]() -> absl::StatusOr<std::string> {
    ABSL_ASSIGN_OR_RETURN(const std::string_view one, bytes.starts_with(kFarStart)
                                                          ? FindInArchive(bytes, key)
                                                          : Cursor(bytes).TakeTransducer());
    std::istringstream stream{std::string(one)};
    const std::unique_ptr<StdVectorFst> machine(
        StdVectorFst::Read(stream, fst::FstReadOptions("the file")));
    if (!machine || machine->Start() >= machine->NumStates()) return Damaged();
    return AsAtt(*machine);
  };
  return At(path.string(), convert());
}

std::string WriteOpenFst(const Net& net) {
  const auto letters = [&](Label label) {
    return label == kEpsilon ? Letters() : *DecodeUtf8(net.symbols[label - kFirstSymbol]);
  };
  std::uint32_t last = 0;
  for (const auto& [source, arc] : net.edges) last = std::max({last, source, arc.target});
  StdVectorFst machine;
  machine.AddStates(Net::WithoutEnd(last) + 1);
  machine.SetStart(0);
  for (const auto& [source, arc] : net.edges) {
    int from = static_cast<int>(Net::WithoutEnd(source));
    if (arc.input == kFinal) machine.SetFinal(from, arc.weight);
    if (arc.input == kFinal || arc.input == kIdentity) continue;
    const Letters input = letters(arc.input);
    const Letters output = letters(arc.output);
    const size_t size = std::max({input.size(), output.size(), size_t{1}});
    for (size_t i = 0; i < size; ++i) {
      const int to =
          i + 1 == size ? static_cast<int>(Net::WithoutEnd(arc.target)) : machine.AddState();
      machine.AddArc(std::exchange(from, to),
                     StdArc(i < input.size() ? input[i] : 0, i < output.size() ? output[i] : 0,
                            i == 0 ? arc.weight : 0, to));
    }
  }
  std::ostringstream stream;
  machine.Write(stream, fst::FstWriteOptions());
  return std::move(stream).str();
}

std::string WriteFar(const std::map<std::string, Net>& nets) {
  std::ostringstream stream;
  stream << kFarStart;
  std::vector<std::int64_t> offsets;
  for (const auto& [key, net] : nets) {
    offsets.push_back(stream.tellp());
    fst::WriteType(stream, key) << WriteOpenFst(net);
  }
  fst::WriteType(stream, offsets);
  fst::WriteType(stream, static_cast<std::int64_t>(offsets.size()));
  return std::move(stream).str();
}

}  // namespace wordkin
