#include "neural/script_batch.h"

namespace wordkin {

ScriptBatch::ScriptBatch(const Vocabulary& vocabulary, std::span<const NetworkExample> examples,
                         std::span<const int> chosen) {
  std::vector<Script> scripts;
  std::vector<int> lengths;
  for (const int index : chosen) {
    const NetworkExample& example = examples[index];
    queries.push_back({example.folded, example.casing, example.task});
    classes.push_back(example.word_class);
    vocabulary.AppendScript(example.folded, example.output, scripts.emplace_back());
    lengths.push_back(static_cast<int>(scripts.back().size()));
  }
  packing.Reset(lengths);
  std::vector<int> cursors(chosen.size());
  for (size_t step = 0; step < packing.sizes().size(); ++step) {
    for (const int word : std::span(packing.order()).first(packing.sizes()[step])) {
      const Script& script = scripts[word];
      steps.Add(
          word,
          step == 0 ? vocabulary.TaskToken(queries[word].task) : vocabulary.Echo(script[step - 1]),
          cursors[word]);
      actions.push_back(script[step]);
      cursors[word] = vocabulary.CursorAfter(script[step], cursors[word]);
    }
  }
}

}  // namespace wordkin
