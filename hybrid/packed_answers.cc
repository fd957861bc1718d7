#include "hybrid/packed_answers.h"

#include <cstring>
#include <memory>

#include "fst/pos.h"

namespace wordkin {
namespace {

// `field` gets each field in order, and for the parents their vector first.
void ForEachField(auto& answer, auto& field) {
  field(answer.word, answer.lemma, answer.rule, answer.pos, answer.word_class, answer.confidence,
        answer.core, answer.homograph, answer.parents);
  for (auto& parent : answer.parents)
    field(parent.word, parent.linker, parent.pos, parent.begin, parent.end, parent.homograph);
}

// No word is long enough to need more.
using Small = std::uint16_t;

struct Writer {
  void operator()(const auto&... fields) { (Write(fields), ...); }

  void Write(const auto& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
  }
  void Write(int number) { Write(static_cast<Small>(number)); }
  void Write(std::string_view pos) { Write(ParsePos(pos).value_or(0)); }
  void Write(const std::vector<Parent>& parents) { Write(static_cast<Small>(parents.size())); }
  void Write(const std::string& text) {
    Write(static_cast<std::uint32_t>(text.size()));
    bytes += text;
  }

  std::string& bytes;
};

struct Reader {
  void operator()(auto&... fields) { (Read(fields), ...); }

  template <class Value>
  Value Take() {
    Value value{};
    std::memcpy(&value, next, sizeof(value));
    next += sizeof(value);
    return value;
  }

  template <class Value>
  void Read(Value& value) {
    value = Take<Value>();
  }
  void Read(int& number) { number = Take<Small>(); }
  void Read(std::string_view& pos) { pos = PosName(Take<PosSet>()); }
  void Read(std::vector<Parent>& parents) { parents.resize(Take<Small>()); }
  void Read(std::string& text) {
    const auto size = Take<std::uint32_t>();
    text.assign(next, size);
    next += size;
  }

  const char* next;
};

}  // namespace

void PackAnswers(std::span<const Answer> answers, std::string& bytes) {
  Writer writer{bytes};
  for (const Answer& answer : answers) ForEachField(answer, writer);
}

std::vector<Answer> UnpackAnswers(std::string_view bytes) {
  std::vector<Answer> answers;
  for (Reader reader{std::to_address(bytes.begin())}; reader.next != std::to_address(bytes.end());)
    ForEachField(answers.emplace_back(), reader);
  return answers;
}

}  // namespace wordkin
