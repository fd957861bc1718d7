#include "hybrid/answer_json.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace wordkin {
namespace {

Json PosOrNull(std::string_view pos) { return pos.empty() ? Json() : Json(pos); }

}  // namespace

Json ToJson(const Answer& answer) {
  Json parents = Json::array();
  for (const Parent& parent : answer.parents) {
    parents.push_back({{"word", parent.word},
                       {"pos", PosOrNull(parent.pos)},
                       {"span", {parent.begin, parent.end}},
                       {"linker", parent.linker}});
  }
  Json json = {{"word", answer.word}};
  if (!answer.lemma.empty()) json["lemma"] = answer.lemma;
  json["pos"] = PosOrNull(answer.pos);
  json["parents"] = std::move(parents);
  json["class"] = kClassNames[Index(answer.word_class)];
  json["rule"] = answer.rule;
  json["confidence"] = Rounded(answer.confidence);
  json["core"] = answer.core;
  return json;
}

double Rounded(float confidence) { return std::round(confidence * 1e4) / 1e4; }

std::string ToLine(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wordkin
