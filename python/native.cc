// The compiled part of the Python package. wordkin/engine.py gives it its public form.
#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <cmath>

#include "corpus/token_analyzer.h"
#include "hybrid/pack.h"
#include "relations/drawing.h"
#include "relations/paradigm.h"
#include "text/notes.h"
#include "tools/sources/pack_folder.h"

namespace wordkin {
namespace {

namespace nb = nanobind;

nb::object Text(std::string_view text) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), text.size(), "replace"));
}

template <class T>
T OrRaise(absl::StatusOr<T> result) {
  if (result.ok()) return *std::move(result);
  const nb::gil_scoped_acquire gil;
  PyErr_SetObject(absl::IsNotFound(result.status()) ? PyExc_FileNotFoundError : PyExc_ValueError,
                  Text(result.status().message()).ptr());
  throw nb::python_error();
}

// None, or what pandas has in an empty cell.
bool IsMissing(nb::handle value) {
  return value.is_none() ||
         (PyFloat_Check(value.ptr()) && std::isnan(PyFloat_AS_DOUBLE(value.ptr()))) ||
         std::string_view(Py_TYPE(value.ptr())->tp_name).ends_with("NAType");
}

// It lasts as long as the object. A missing text is empty.
std::string_view TextOf(nb::handle text) {
  const bool is_text = PyUnicode_Check(text.ptr());
  if (!is_text && !IsMissing(text)) throw nb::type_error("a word must be a str");
  Py_ssize_t size = 0;
  const char* data = is_text ? PyUnicode_AsUTF8AndSize(text.ptr(), &size) : "";
  if (data == nullptr) PyErr_Clear();
  // A lone surrogate makes a bad word like any other.
  return data == nullptr ? "\xFF" : std::string_view(data, size);
}

// The views last as long as the tuple, which no other thread can change.
std::vector<std::string_view> Texts(const nb::tuple& texts) {
  std::vector<std::string_view> views;
  views.reserve(texts.size());
  for (const nb::handle text : texts) views.push_back(TextOf(text));
  return views;
}

auto WithoutGil(const auto& work) {
  const nb::gil_scoped_release released;
  return work();
}

// Makes the named tuples of wordkin/results.py, many times faster than their constructors do.
class Maker {
 public:
  // It is never freed, since Python may be gone by then. The caller holds the GIL.
  static const Maker& Get() {
    static const Maker* maker = nullptr;
    if (maker == nullptr) maker = new Maker;
    return *maker;
  }

  nb::object Make(const Answer& answer) const {
    const size_t count = answer.parents.size();
    const nb::object parents =
        Tuple(&PyTuple_Type, count, [&](size_t i) { return Text(answer.parents[i].word); });
    const nb::object parts = Tuple(&PyTuple_Type, count, [&](size_t i) {
      const Parent& parent = answer.parents[i];
      return Named(part_, nb::borrow(PyTuple_GET_ITEM(parents.ptr(), i)), Pos(parent.pos),
                   nb::int_(parent.begin), nb::int_(parent.end), Text(parent.linker));
    });
    const nb::object word = Text(answer.word);
    return Named(answer_, word, parents, classes_[Index(answer.word_class)], Text(answer.rule),
                 nb::float_(answer.confidence),
                 answer.lemma.empty() || answer.lemma == answer.word ? word : Text(answer.lemma),
                 Pos(answer.pos), parts, nb::bool_(answer.core));
  }

  // For each input a tuple of answers, or the message of its error.
  nb::list Make(const std::vector<Answers>& results) const {
    nb::list list;
    for (const Answers& answers : results) {
      const auto make = [&](size_t i) { return Make((*answers)[i]); };
      list.append(answers.ok() ? Tuple(&PyTuple_Type, answers->size(), make)
                               : Text(answers.status().message()));
    }
    return list;
  }

 private:
  Maker() {
    std::ranges::transform(kClassNames, classes_.begin(), Text);
    std::ranges::transform(kPosNames, pos_.begin(), Text);
  }

  nb::object Pos(std::string_view name) const {
    const std::optional<PosSet> pos = ParsePos(name);
    return pos ? pos_[std::countr_zero(*pos)] : nb::none();
  }

  static nb::object Tuple(PyTypeObject* type, size_t size, const auto& item_at) {
    nb::object tuple =
        nb::steal(type == &PyTuple_Type ? PyTuple_New(size) : type->tp_alloc(type, size));
    if (!tuple.is_valid()) throw nb::python_error();
    for (size_t i = 0; i < size; ++i) PyTuple_SET_ITEM(tuple.ptr(), i, item_at(i).release().ptr());
    return tuple;
  }

  static nb::object Named(nb::handle type, auto... fields) {
    nb::object items[] = {std::move(fields)...};
    return Tuple(reinterpret_cast<PyTypeObject*>(type.ptr()), sizeof...(fields),
                 [&](size_t i) { return std::move(items[i]); });
  }

  nb::object results_ = nb::module_::import_("wordkin.results");
  nb::object answer_ = results_.attr("Answer");
  nb::object part_ = results_.attr("Part");
  std::array<nb::object, kClassNames.size()> classes_;
  std::array<nb::object, kPosNames.size()> pos_;
};

// As wordkin/engine.py passes them.
using Settings = std::tuple<int, int, bool, std::optional<float>, bool>;

Options ToOptions(const Settings& settings) {
  const auto [system, top, lemmas, min_confidence, core] = settings;
  return {static_cast<System>(system), top, lemmas, min_confidence, /*proposals=*/true, core};
}

// Without slots, it retrieves.
nb::list Ask(const Engine& engine, const nb::tuple& words, const nb::tuple& slots,
             const Settings& settings) {
  const std::vector<std::string_view> names = Texts(slots);
  std::vector<Cell> cells;
  for (const std::string_view word : Texts(words))
    cells.push_back({word, names.empty() ? "" : names.at(cells.size())});
  const Task task = names.empty() ? Task::kRetrieve : Task::kDerive;
  return Maker::Get().Make(
      WithoutGil([&] { return engine.Run(task, cells, ToOptions(settings)); }));
}

// The same for one word's best answer. It raises if there is none.
nb::object Best(const Engine& engine, nb::handle word, nb::handle slot, const Settings& settings) {
  const Cell cell{TextOf(word), TextOf(slot)};
  const Task task = slot.is_none() ? Task::kRetrieve : Task::kDerive;
  const std::vector<Answer> answers = OrRaise(
      WithoutGil([&] { return std::move(engine.Run(task, {&cell, 1}, ToOptions(settings))[0]); }));
  if (answers.empty()) throw nb::value_error("the word is empty");
  return Maker::Get().Make(answers[0]);
}

nb::list Annotate(const Engine& engine, const nb::tuple& forms, const nb::tuple& lemmas,
                  const nb::tuple& tags, const Settings& settings) {
  const std::vector<std::string_view> its_lemmas = Texts(lemmas), its_tags = Texts(tags);
  std::vector<Token> tokens;
  for (const std::string_view form : Texts(forms)) {
    tokens.push_back(Token::Of(form, its_lemmas.at(tokens.size()), its_tags.at(tokens.size())));
  }
  return Maker::Get().Make(
      WithoutGil([&] { return TokenAnalyzer(engine, ToOptions(settings)).Run(tokens); }));
}

std::vector<std::string> Lemmas(const Engine& engine, std::span<const std::string_view> words,
                                const Options& options) {
  std::vector<std::string> lemmas;
  for (const std::string_view word : words) {
    lemmas.push_back(OrRaise(engine.Lemmatize(word, options)));
    if (lemmas.back().empty()) throw nb::value_error("the word is empty");
  }
  return lemmas;
}

// For each word and slot: the slot, its standing, and its answer unless it is a gap.
nb::list Paradigms(const Engine& engine, const nb::tuple& words, const Settings& settings) {
  const std::vector<std::string_view> texts = Texts(words);
  const Options options = ToOptions(settings);
  const Maker& maker = Maker::Get();
  nb::list list;
  for (const auto& paradigm :
       WithoutGil([&] { return MakeParadigms(engine, Lemmas(engine, texts, options), options); })) {
    nb::list cells;
    for (const auto& [slot, standing, answer] : paradigm) {
      cells.append(nb::make_tuple(slot, kStandingNames[Index(standing)],
                                  standing == Standing::kGap ? nb::none() : maker.Make(answer)));
    }
    list.append(cells);
  }
  return list;
}

// For each word, its tree as JSON, as text and as SVG.
auto Trees(const Engine& engine, const nb::tuple& words, const Settings& settings) {
  const std::vector<std::string_view> texts = Texts(words);
  const nb::gil_scoped_release released;
  const std::vector<std::string> lemmas = Lemmas(engine, texts, ToOptions(settings));
  const Genealogy genealogy(engine, lemmas, ToOptions(settings));
  std::vector<std::tuple<std::string, std::string, std::string>> trees;
  for (const std::string& lemma : lemmas) {
    const Tree tree = OrRaise(genealogy.Tree(genealogy.IndexOf(lemma)));
    Picture picture;
    picture.Add(genealogy, tree);
    trees.emplace_back(TreeAsJson(genealogy, tree), TreeAsText(genealogy, tree), picture.Svg());
  }
  return trees;
}

// Of the files that this thread has read.
thread_local std::vector<std::string> cautions;

// The engine, and what its readers had to say.
std::tuple<Engine, std::vector<std::string>> Open(const std::filesystem::path& packs,
                                                  const std::string& language,
                                                  const std::optional<std::filesystem::path>& known,
                                                  int threads, bool cache) {
  cautions.clear();
  const EngineOptions options{.threads = threads, .cache = cache, .known = known.value_or("")};
  Engine engine = OrRaise(OrRaise(PackFolder::Open(packs)).OpenEngine(language, options));
  return {std::move(engine), cautions};
}

}  // namespace
}  // namespace wordkin

NB_MODULE(_native, module) {  // NOLINT: nanobind's macro.
  using namespace wordkin;
  nb::set_leak_warnings(false);  // An engine from before a fork is never freed.
  module.attr("version") = WORDKIN_VERSION;
  module.def("is_missing", IsMissing, nb::arg().none());
  ListenToNotes([](Note kind, std::string_view message) {
    if (kind == Note::kCaution) cautions.emplace_back(message);
  });
  nb::class_<Engine>(module, "Engine")
      .def_static("open", Open, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
                  nb::call_guard<nb::gil_scoped_release>())
      .def("slots", [](const Engine& engine) { return engine.pack().grammar.slots(); })
      .def("answer", Ask)
      .def("best", Best, nb::arg(), nb::arg().none(), nb::arg())
      .def("annotate", Annotate)
      .def("paradigms", Paradigms)
      .def("trees", Trees)
      .def("abandon", [](nb::handle self) { self.inc_ref(); });
}
