#include "lookup/att.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "text/file.h"
#include "text/lines.h"
#include "text/notes.h"

namespace wordkin {
namespace {

constexpr size_t kMaxArcs = 500'000'000;

struct Fields {
  // Only OpenFst allows spaces between fields. Between tabs, foma writes a space as a symbol.
  explicit Fields(std::string_view line) {
    while (line.ends_with('\t')) line.remove_suffix(1);
    const bool tabs = line.find('\t') != std::string_view::npos;
    for (size_t begin = 0, end = 0; begin < line.size(); begin = end + 1) {
      for (end = begin; end < line.size() && line[end] != (tabs ? '\t' : ' ');) ++end;
      if (tabs || end > begin)
        cells[std::min(size++, cells.size() - 1)] = line.substr(begin, end - begin);
    }
  }

  std::array<std::string_view, 5> cells;
  size_t size = 0;
};

absl::StatusOr<float> ParseWeight(std::string_view cell) {
  float weight = 0;
  if (cell == "0.000000") return weight;  // Most weights of HFST.
  if (absl::SimpleAtof(cell, &weight) && weight > -INFINITY) return weight;
  return absl::InvalidArgumentError(absl::StrCat("'", cell, "' is not a weight"));
}

// Collects the arcs with their labels as written. What those mean shows only in the whole text.
class Reader {
 public:
  Reader(bool acceptor, AttText text) : acceptor_(acceptor), text_(std::move(text)) {}

  absl::Status Add(std::string_view line, int number) {
    const Fields fields(line);
    const auto& [cells, size] = fields;
    if (size == 0) return absl::OkStatus();
    if (size == 1 && cells[0] == "--") {
      EndTransducer();
      return absl::OkStatus();
    }
    const size_t unweighted = size <= 2 ? 1 : (acceptor_ ? 3 : 4);
    if (size < unweighted || size > unweighted + 1) {
      return absl::InvalidArgumentError(absl::StrCat(
          "expected ", unweighted, " or ", unweighted + 1, " fields for an arc, and found ", size));
    }
    ABSL_ASSIGN_OR_RETURN(const std::uint32_t source, State(cells[0]));
    if (!first_) first_ = source;
    float weight = 0;
    if (size > unweighted) {
      ABSL_ASSIGN_OR_RETURN(weight, ParseWeight(cells[unweighted]));
      text_.weighted = true;
    }
    Transducer::Arc arc{kFinal, kFinal, Net::kEnd, weight};
    if (size > 2) {
      ABSL_ASSIGN_OR_RETURN(arc.target, State(cells[1]));
      arc.input = Name(cells[2], number);
      arc.output = acceptor_ ? arc.input : Name(cells[3], number);
      text_.ends_in_tab |= line.ends_with('\t');
    }
    if (edges_.size() == kMaxArcs || text_.names.size() > kMaxSymbols) {
      return absl::ResourceExhaustedError(absl::StrCat("a transducer has at most ", kMaxArcs,
                                                       " arcs and ", kMaxSymbols, " symbols"));
    }
    if (std::isfinite(weight)) edges_.push_back({source, arc});  // Infinity stands for no path.
    return absl::OkStatus();
  }

  absl::StatusOr<Net> Finish(std::string_view source, const AttOptions& options) {
    EndTransducer();
    if (starts_.empty())
      return absl::InvalidArgumentError(absl::StrCat(source, ": the file holds no transducer"));
    Net net;
    ABSL_ASSIGN_OR_RETURN(AttSymbols symbols, AttSymbols::Create(text_, source, options, net));
    net.edges = std::move(edges_);
    for (Transducer::Edge& edge : net.edges) {
      if (edge.arc.input == kFinal) continue;
      ABSL_ASSIGN_OR_RETURN(edge.arc.input, symbols.Resolve(edge.arc.input, AttSymbols::kInput));
      ABSL_ASSIGN_OR_RETURN(edge.arc.output, symbols.Resolve(edge.arc.output, AttSymbols::kOutput));
      if (starts_.size() > 1 && (edge.arc.input == kIdentity || edge.arc.input == kUnknown)) {
        return absl::InvalidArgumentError(absl::StrCat(
            source,
            ": several transducers with identity or unknown symbols; unite them in their toolkit"));
      }
    }
    // foma and HFST start in state 0, and OpenFst in the first state that it names.
    for (const auto& [first, zero] : starts_) {
      net.edges.push_back(
          {0, {.target = symbols.has_xerox_epsilon() ? zero.value_or(first) : first}});
    }
    return net;
  }

 private:
  absl::StatusOr<std::uint32_t> State(std::string_view cell) {
    std::uint64_t number = 0;
    if (!absl::SimpleAtoi(cell, &number)) {
      return absl::InvalidArgumentError(absl::StrCat("expected the number of a state, and found '",
                                                     cell.substr(0, 40), "'; is this AT&T text?"));
    }
    // Toolkits number their states densely, so a vector serves for nearly all.
    if (number >= dense_.size() && number < 4 * edges_.size() + 1024 && sparse_.empty()) {
      dense_.resize(2 * number + 1);
    }
    std::uint32_t& state = number < dense_.size() ? dense_[number] : sparse_[number];
    if (state == 0) state = states_++;
    if (number == 0) zero_ = state;
    return state;
  }

  Label Name(std::string_view cell, int line) {
    Label& label = cell.size() == 1 ? bytes_[static_cast<unsigned char>(cell[0])] : names_[cell];
    if (label == 0) {
      text_.names.push_back({cell, line});
      label = static_cast<Label>(text_.names.size());
    }
    return label - 1;
  }

  void EndTransducer() {
    if (first_) starts_.emplace_back(*first_, zero_);
    first_ = zero_ = std::nullopt;
    dense_.clear();
    sparse_.clear();
  }

  bool acceptor_;
  AttText text_;
  std::array<Label, 256> bytes_{};
  absl::flat_hash_map<std::string_view, Label> names_;
  std::vector<Transducer::Edge> edges_;
  std::uint32_t states_ = Net::kEnd + 1;
  std::vector<std::pair<std::uint32_t, std::optional<std::uint32_t>>> starts_;
  // Of the current transducer.
  std::vector<std::uint32_t> dense_;
  absl::flat_hash_map<std::uint64_t, std::uint32_t> sparse_;
  std::optional<std::uint32_t> first_;
  std::optional<std::uint32_t> zero_;
};

// Which toolkit wrote the text, as far as its layout shows, and whether it is an acceptor.
//
// OpenFst writes one label for each arc of an acceptor, and a weight unless it is 0. So where all
// arcs have a weight they look like foma's, with numbers on the output tape.
bool FindLayout(std::string_view source, std::string_view rest, bool symbols_are_text,
                AttText& text) {
  bool acceptor = false, weights = true, point = false, numbers_only = true;
  bool six_decimals = true, after_final = false, started = false;
  while (!rest.empty()) {
    const std::string_view line = TakeLine(rest);
    const auto [cells, size] = Fields(line);
    if (size == 0 || cells[0] == "--") {
      if (size > 0) started = after_final = false;
      continue;
    }
    const bool weighted = size == 2 || size >= 5;
    const std::string_view last = cells[std::min(size, cells.size()) - 1];
    six_decimals &= weighted && last.size() > 7 && last[last.size() - 7] == '.';
    text.by_openfst |= weighted || size == 3 || (size > 1 && !absl::StrContains(line, '\t')) ||
                       (size > 2 && after_final) ||
                       (!std::exchange(started, true) && cells[0] != "0");
    after_final |= size <= 2;
    acceptor |= size == 3 && weights;
    if (size < 4 || !weights) continue;
    // OpenFst ends no weight with a needless zero.
    float number = 0;
    const bool has_point = absl::StrContains(cells[3], '.');
    weights = size == 4 && absl::SimpleAtof(cells[3], &number) &&
              !(has_point && cells[3].ends_with('0') && !text.by_openfst);
    point |= has_point;
    numbers_only &= absl::SimpleAtof(cells[2], &number);
  }
  text.by_hfst = six_decimals;
  text.by_openfst &= !six_decimals;
  if (acceptor || !weights || !point) return acceptor;
  if (text.by_openfst) return true;
  if (symbols_are_text || numbers_only) return false;
  Tell(Note::kCaution, absl::StrCat(source, ": the fourth fields are read as the weights of an ",
                                    "acceptor; with --labels text they are symbols"));
  return true;
}

}  // namespace

absl::StatusOr<Net> ReadAtt(std::string_view text, std::string_view source,
                            const AttOptions& options) {
  text = StripByteOrderMark(text);
  AttText layout;
  layout.by_openfst = !options.input_symbols.empty() || options.labels > AttOptions::Labels::kText;
  const bool acceptor =
      FindLayout(source, text, options.labels == AttOptions::Labels::kText, layout);
  Reader reader(acceptor, std::move(layout));
  for (int line = 1; !text.empty(); ++line) {
    const absl::Status status = reader.Add(TakeLine(text), line);
    if (!status.ok()) return At(absl::StrCat(source, ":", line), status);
  }
  return reader.Finish(source, options);
}

}  // namespace wordkin
