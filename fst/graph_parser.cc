#include "fst/graph_parser.h"

#include <algorithm>
#include <cmath>

#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace wordkin {

absl::Status GraphParser::ParseName() {
  ABSL_ASSIGN_OR_RETURN(const Token name, tokens_.ExpectText("a transducer's name"));
  if (std::ranges::count(syntax_.graphs, name.text, &Graph::name) > 0) {
    return DefinedTwice("transducer", name);
  }
  syntax_.graphs.push_back({name.text});
  return absl::OkStatus();
}

absl::StatusOr<std::uint32_t> GraphParser::ParseState(std::uint32_t states) {
  std::uint32_t state = 0;
  if (!absl::SimpleAtoi(tokens_.Peek().text, &state) || state >= states) {
    return tokens_.Expected(absl::StrCat("a state from 0 to ", states - 1));
  }
  tokens_.Take();
  return state;
}

absl::StatusOr<Label> GraphParser::ParseLabel() {
  if (tokens_.Accept("0")) return kEpsilon;
  if (tokens_.Accept("&")) return kJoin;
  if (tokens_.Accept("?")) return kOther;
  const Letters letter = *DecodeUtf8(tokens_.Peek().text);
  if (!tokens_.AtText() || letter.size() != 1 || letter[0] < ' ' || letter != Fold(letter)) {
    return tokens_.Expected("one letter in lower case, 0, & or ?");
  }
  tokens_.Take();
  Letters& alphabet = syntax_.alphabet;
  if (syntax_.graphs.back().letters.insert(static_cast<Label>(letter[0])).second &&
      !std::ranges::binary_search(alphabet, letter[0])) {
    alphabet.insert(std::ranges::lower_bound(alphabet, letter[0]), letter[0]);
  }
  return letter[0];
}

absl::Status GraphParser::ParseArc() {
  const Place place = tokens_.Peek().place;
  if (syntax_.graphs.empty()) return place.Error("'arc' belongs under a `transducer` line");
  Graph& graph = syntax_.graphs.back();
  // An arc brings two new states at most, so a short text cannot ask for much memory.
  const std::uint32_t states = std::min<size_t>(kMaxGraphStates, 2 * graph.edges.size() + 1000);
  auto& [source, arc] = graph.edges.emplace_back();
  ABSL_ASSIGN_OR_RETURN(source, ParseState(states));
  ABSL_ASSIGN_OR_RETURN(arc.target, ParseState(states));
  ABSL_ASSIGN_OR_RETURN(arc.input, ParseLabel());
  ABSL_ASSIGN_OR_RETURN(arc.output, ParseLabel());
  if (arc.output == kJoin || (arc.input == kOther) != (arc.output == kOther)) {
    return place.Error("'&' stands on the parents' side only, and '?' on both");
  }
  graph.states = std::max({graph.states, source + 1, arc.target + 1});
  if (tokens_.AtEnd()) return absl::OkStatus();
  const float sign = tokens_.Accept("-") ? -1 : 1;
  if (!absl::SimpleAtof(tokens_.Peek().text, &arc.weight) ||
      !(arc.weight >= 0 && arc.weight <= 1e9)) {
    return tokens_.Expected("a weight");
  }
  tokens_.Take();
  arc.weight *= sign;
  return absl::OkStatus();
}

absl::StatusOr<Rule::Import> GraphParser::ParsePaths() {
  ABSL_ASSIGN_OR_RETURN(const Token name, tokens_.ExpectText("a transducer's name"));
  const auto graph = std::ranges::find(syntax_.graphs, name.text, &Graph::name);
  if (graph == syntax_.graphs.end()) {
    return Undefined("transducer", name, NamesOf(syntax_.graphs, &Graph::name));
  }
  ABSL_ASSIGN_OR_RETURN(const std::uint32_t end, ParseState(graph->states));
  return Rule::Import{static_cast<int>(graph - syntax_.graphs.begin()), end};
}

}  // namespace wordkin
