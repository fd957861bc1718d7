#include "neural/torch/translator.h"

#include <algorithm>
#include <numeric>

#include "neural/packing.h"

namespace wordkin {
namespace {

using Tensor = at::Tensor;

// Texts whose positions are consecutive rows of one tensor.
class Rows {
 public:
  explicit Rows(std::vector<int> lengths) : lengths_(std::move(lengths)), firsts_(lengths_.size()) {
    std::exclusive_scan(lengths_.begin(), lengths_.end(), firsts_.begin(), 0);
    packing_.Reset(lengths_);
  }

  // Runs `cell` along each text. It takes a step's gates, and returns its outputs.
  Tensor Recur(const Tensor& gates, bool backward, const auto& cell) const {
    std::vector<int> sources(packing_.rows());
    std::vector<int> places;
    for (int text = 0; text < std::ssize(lengths_); ++text) {
      for (int at = 0; at < lengths_[text]; ++at) {
        places.push_back(packing_.Row(text, backward ? lengths_[text] - 1 - at : at));
        sources[places.back()] = firsts_[text] + at;
      }
    }
    std::vector<Tensor> steps = TorchOps::Split(TorchOps::Rows(gates, sources), packing_.sizes());
    for (Tensor& step : steps) step = cell(step);
    return TorchOps::Rows(TorchOps::Stack(steps), places);
  }

  Tensor Firsts(const Tensor& x) const { return TorchOps::Rows(x, firsts_); }
  Tensor Lasts(const Tensor& x) const {
    std::vector<int> lasts;
    for (size_t text = 0; text < lengths_.size(); ++text) {
      lasts.push_back(firsts_[text] + lengths_[text] - 1);
    }
    return TorchOps::Rows(x, lasts);
  }

  // By text and position.
  Tensor Padded(const Tensor& x) const {
    std::vector<int> rows;
    for (size_t text = 0; text < lengths_.size(); ++text) {
      for (int at = 0; at < longest(); ++at) {
        rows.push_back(firsts_[text] + std::min(at, lengths_[text] - 1));
      }
    }
    return TorchOps::Rows(x, rows).view({std::ssize(lengths_), longest(), -1});
  }

  Tensor Barriers(const Tensor& like) const {
    const Tensor lengths = ToIndices(lengths_, like.device()).unsqueeze(1);
    return (at::arange(longest(), lengths.options()) >= lengths).to(like.dtype()) * kImpossible;
  }

 private:
  int longest() const { return static_cast<int>(packing_.sizes().size()); }

  std::vector<int> lengths_;
  std::vector<int> firsts_;
  Packing packing_;
};

// The mean of the memory under attention's scores.
Tensor Attend(const Tensor& scores, const Translator::Reading& reading) {
  return ((scores + reading.barriers).softmax(1).unsqueeze(2) * reading.memory).sum(1);
}

// Cotterell et al. 2017: a bidirectional GRU, and a GRU decoder with additive attention.
class GruTranslator final : public Translator {
 public:
  explicit GruTranslator(const Parameters& parameters) : ops_(parameters) {}

  static std::vector<LayerShape> Shapes(int symbols, int hidden) {
    const int gates = 3 * hidden;
    return {{"source", symbols, kEmbedding, true},
            {"forward_input", gates, kEmbedding},
            {"forward", gates, hidden},
            {"backward_input", gates, kEmbedding},
            {"backward", gates, hidden},
            {"start", hidden, 2 * hidden},
            {"keys", hidden, 2 * hidden},
            {"query", hidden, hidden},
            {"energy", 1, hidden},
            {"target", symbols, kEmbedding, true},
            {"echo", gates, kEmbedding},
            {"context", gates, 2 * hidden},
            {"decoder", gates, hidden},
            {"readout", kEmbedding, 3 * hidden},
            {"output", symbols, kEmbedding}};
  }

  Reading Read(Batch batch) const override {
    std::vector<int> tokens;
    std::vector<int> lengths;
    for (const Sequence* text : batch) {
      tokens.push_back(text->tag);
      tokens.insert(tokens.end(), text->letters.begin(), text->letters.end());
      tokens.push_back(Sequence::kEdge);
      lengths.push_back(static_cast<int>(text->letters.size()) + 2);
    }
    const Rows rows(lengths);
    const auto read = [&](int input, int layer) {
      Tensor state = ops_.Zeros(static_cast<int>(batch.size()), ops_.Weights(layer).size(1));
      return rows.Recur(TorchOps::Rows(ops_.Linear(input, {ops_.Weights(kSource)}), tokens),
                        layer == kBack,
                        [&](const Tensor& gates) { return state = ops_.Gru(layer, gates, state); });
    };
    const Tensor forward = read(kForthInput, kForth);
    const Tensor backward = read(kBackInput, kBack);
    const Tensor both = at::cat({forward, backward}, 1);
    return {rows.Padded(both),
            rows.Padded(ops_.Linear(kKey, {both})),
            rows.Barriers(both),
            {ops_.Dense(kFirst, {rows.Lasts(forward), rows.Firsts(backward)})}};
  }

  Tensor Echoes() const override { return ops_.Linear(kEcho, {ops_.Weights(kTarget)}); }

  Tensor Step(const Tensor& echoes, Reading& reading) const override {
    Tensor& state = reading.state[0];
    const Tensor match = (reading.keys + ops_.Linear(kQuery, {state}).unsqueeze(1)).tanh();
    const Tensor context = Attend(ops_.Linear(kEnergy, {match}).squeeze(2), reading);
    state = ops_.Gru(kWriter, ops_.Linear(kContext, {context}, echoes), state);
    return at::cat({state, context}, 1);
  }

  Tensor Scores(const Tensor& steps, std::span<const int> written) const override {
    const Tensor previous = TorchOps::Rows(ops_.Weights(kTarget), written);
    return ops_.Linear(kSymbol, {ops_.Linear(kReadout, {steps}, previous).tanh()});
  }

 private:
  static constexpr int kEmbedding = 300;

  enum : std::uint8_t {
    kSource,
    kForthInput,
    kForth,
    kBackInput,
    kBack,
    kFirst,
    kKey,
    kQuery,
    kEnergy,
    kTarget,
    kEcho,
    kContext,
    kWriter,
    kReadout,
    kSymbol,
  };

  TorchOps ops_;
};

// Svoboda and Ševčíková 2024. One BiLSTM turns the letters of each subword into a vector. Another
// reads those, the subwords' own embeddings and the language, and an attention block follows. The
// retriever is an LSTM with multiplicative attention; the classifier has a block of its own.
class ParentTranslator final : public Translator {
 public:
  ParentTranslator(const Parameters& parameters, std::optional<at::Generator> random)
      : ops_(parameters), random_(std::move(random)) {}

  static std::vector<LayerShape> Shapes(int symbols, int subwords, int hidden) {
    std::vector<LayerShape> shapes = {{"letters", symbols, kEmbedding, true},
                                      {"subwords", subwords, hidden, true},
                                      {"languages", symbols, hidden, true}};
    for (const std::string name : {"spell_forward", "spell_backward", "forward", "backward"}) {
      const bool spells = name.starts_with("spell");
      const int width = spells ? hidden / 2 : hidden;
      shapes.push_back({name + "_input", 4 * width, spells ? kEmbedding : hidden});
      shapes.push_back({name, 4 * width, width});
    }
    for (const std::string name : {"block", "class_block"}) {
      shapes.insert(shapes.end(), {{name + "_heads", 3 * hidden, hidden},
                                   {name + "_mix", hidden, hidden},
                                   {name + "_dense", hidden, hidden}});
    }
    shapes.insert(shapes.end(), {{"class_dense", hidden, hidden},
                                 {"classes", kClasses, 2 * hidden},
                                 {"keys", hidden, hidden},
                                 {"echo", 4 * hidden, kEmbedding},
                                 {"decoder", 4 * hidden, 2 * hidden},
                                 {"attention", hidden, 2 * hidden},
                                 {"output", symbols, hidden}});
    return shapes;
  }

  Reading Read(Batch batch) const override {
    std::vector<int> letters, sizes, subwords, tags, lengths;
    for (const Sequence* text : batch) {
      letters.insert(letters.end(), text->letters.begin(), text->letters.end());
      sizes.insert(sizes.end(), text->subword_sizes.begin(), text->subword_sizes.end());
      subwords.insert(subwords.end(), text->subwords.begin(), text->subwords.end());
      tags.push_back(text->tag);
      lengths.push_back(2 * static_cast<int>(text->subwords.size()) + 1);
    }
    const Rows spellings(sizes);
    const auto spell = [&](int layer) {
      const Tensor gates = TorchOps::Rows(ops_.Linear(layer, {ops_.Weights(kLetters)}), letters);
      return ReadOneWay(spellings, gates, layer + 1, layer == kSpellBack);
    };
    const Tensor languages = TorchOps::Rows(ops_.Weights(kLanguages), tags);
    const Tensor spelt =
        at::cat({spellings.Lasts(spell(kSpellForth)), spellings.Firsts(spell(kSpellBack))}, 1);
    const Tensor parts =
        at::cat({spelt, Dropped(TorchOps::Rows(ops_.Weights(kSubwords), subwords)), languages});
    const Tensor input = TorchOps::Rows(parts, InOrderOfTexts(batch, subwords.size()));

    const Rows rows(lengths);
    const Tensor forward = ReadOneWay(rows, ops_.Linear(kForth, {input}), kForth + 1, false);
    const Tensor backward = ReadOneWay(rows, ops_.Linear(kBack, {input}), kBack + 1, true);
    const Tensor barriers = rows.Barriers(input);
    const Tensor memory = Block(kBlock, rows.Padded(forward + backward), barriers);
    const Tensor mean =
        (barriers.softmax(1).unsqueeze(2) * Block(kClassBlock, memory, barriers)).sum(1);
    const Tensor pooled = Dropped(at::silu(ops_.Linear(kClassDense, {mean})));
    const Tensor start = rows.Firsts(backward);
    return {memory,
            ops_.Linear(kKey, {memory}),
            barriers,
            {start, start, at::zeros_like(start)},
            ops_.Linear(kClass, {pooled, languages})};
  }

  Tensor Echoes() const override { return ops_.Linear(kEcho, {ops_.Weights(kLetters)}); }

  Tensor Step(const Tensor& echoes, Reading& reading) const override {
    std::vector<Tensor>& state = reading.state;  // Output, cell, and what it last attended to.
    state[0] = Lstm(ops_.Linear(kWriter, {state[0], state[2]}, echoes), state[1]);
    const Tensor context = Attend((reading.keys * state[0].unsqueeze(1)).sum(2), reading);
    return state[2] = ops_.Dense(kAttention, {state[0], context});
  }

  Tensor Scores(const Tensor& steps, std::span<const int> /*written*/) const override {
    return ops_.Linear(kSymbol, {Dropped(steps)});
  }

 private:
  static constexpr int kEmbedding = 64;
  static constexpr int kHeads = 2;
  static constexpr double kDropout = 0.2;

  enum : std::uint8_t {
    kLetters,
    kSubwords,
    kLanguages,
    kSpellForth,  // Each LSTM has a layer for its input, and then one for its past.
    kSpellBack = kSpellForth + 2,
    kForth = kSpellBack + 2,
    kBack = kForth + 2,
    kBlock = kBack + 2,
    kClassBlock = kBlock + 3,
    kClassDense = kClassBlock + 3,
    kClass,
    kKey,
    kEcho,
    kWriter,
    kAttention,
    kSymbol,
  };

  // Takes the rows of all spellings, all embeddings and all languages, to those of each text.
  static std::vector<int> InOrderOfTexts(Batch batch, size_t subwords) {
    std::vector<int> order;
    size_t first = 0;
    for (size_t text = 0; text < batch.size(); ++text) {
      const size_t count = batch[text]->subwords.size();
      for (size_t i = 0; i < 2 * count; ++i)
        order.push_back(i / count * subwords + first + i % count);
      order.push_back(2 * subwords + text);
      first += count;
    }
    return order;
  }

  static Tensor Lstm(const Tensor& gates, Tensor& cell) {
    const std::vector<Tensor> parts = gates.split_with_sizes({3 * cell.size(1), cell.size(1)}, 1);
    const std::vector<Tensor> gate = parts[0].sigmoid().chunk(3, 1);
    cell = at::addcmul(gate[0] * cell, gate[1], parts[1].tanh());
    return gate[2] * cell.tanh();
  }

  Tensor ReadOneWay(const Rows& rows, const Tensor& gates, int layer, bool backward) const {
    Tensor output, cell;
    return rows.Recur(gates, backward, [&](const Tensor& step) {
      if (!cell.defined()) {
        cell = ops_.Zeros(step.size(0), step.size(1) / 4);
        return output = Lstm(step, cell);
      }
      cell = cell.narrow(0, 0, step.size(0));
      return output = Lstm(ops_.Linear(layer, {output.narrow(0, 0, step.size(0))}, step), cell);
    });
  }

  Tensor Block(int layer, const Tensor& x, const Tensor& barriers) const {
    const std::vector<Tensor> heads = ops_.Linear(layer, {x})
                                          .view({x.size(0), x.size(1), 3, kHeads, -1})
                                          .permute({2, 0, 3, 1, 4})
                                          .to(at::kFloat)
                                          .unbind();
    const Tensor attended = at::scaled_dot_product_attention(
        heads[0], heads[1], heads[2], barriers.view({x.size(0), 1, 1, -1}).to(at::kFloat));
    const Tensor mixed =
        ops_.Linear(layer + 1, {attended.transpose(1, 2).reshape(x.sizes()).to(x.dtype())});
    const Tensor sum = at::layer_norm(x + mixed, x.size(2));
    return at::layer_norm(sum + Dropped(at::silu(ops_.Linear(layer + 2, {sum}))), x.size(2));
  }

  Tensor Dropped(const Tensor& x) const { return random_ ? Drop(x, kDropout, *random_) : x; }

  TorchOps ops_;
  std::optional<at::Generator> random_;
};

}  // namespace

std::vector<LayerShape> Translator::Shapes(const TranslatorShape& shape) {
  const auto& [options, symbols] = shape;
  return options.kind == TranslatorOptions::Kind::kGru
             ? GruTranslator::Shapes(symbols, options.hidden)
             : ParentTranslator::Shapes(symbols, options.subwords, options.hidden);
}

std::unique_ptr<Translator> Translator::New(TranslatorOptions::Kind kind,
                                            const Parameters& parameters,
                                            std::optional<at::Generator> random) {
  if (kind == TranslatorOptions::Kind::kGru) return std::make_unique<GruTranslator>(parameters);
  return std::make_unique<ParentTranslator>(parameters, std::move(random));
}

}  // namespace wordkin
