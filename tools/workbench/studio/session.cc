#include "tools/workbench/studio/session.h"

#include <nlohmann/json.hpp>

#include "absl/status/status_macros.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "relations/drawing.h"
#include "relations/paradigm.h"
#include "text/lines.h"
#include "tools/workbench/check.h"
#include "tools/workbench/coverage.h"
#include "tools/workbench/tests.h"

namespace wordkin {
namespace {

namespace fs = std::filesystem;

// Coverage and checks keep up with typing on this many of the commonest words.
constexpr size_t kWordsToTry = 20000;
constexpr size_t kShortestToCover = 6;
constexpr size_t kUnexplained = 60;
constexpr size_t kMostMessages = 300;
constexpr int kAnswersOfASystem = 3;

// By Task.
constexpr std::string_view kTestHeaders[] = {"word\tparents\tverdict", "base\tslot\tword\tverdict"};

Json Messages(std::vector<std::string> messages) {
  messages.resize(std::min(messages.size(), kMostMessages));
  return messages;
}

Json Systems(const Engine& engine, Task task, const Cell& cell) {
  Json systems = Json::object();
  for (const System system : {System::kFst, System::kNeural, System::kHybrid}) {
    Json& list = systems[kSystemNames[Index(system)]] = Json::array();
    const Answers answers = engine.Run(task, {&cell, 1}, {system, kAnswersOfASystem})[0];
    for (const Answer& answer : answers.value_or(std::vector<Answer>())) {
      list.push_back({{"answer", AnswerText(task, answer)},
                      {"class", kClassNames[Index(answer.word_class)]},
                      {"confidence", Rounded(answer.confidence)}});
    }
  }
  return systems;
}

Json Paradigm(const Engine& engine, const std::string& base) {
  Json cells = Json::array();
  const auto paradigms = MakeParadigms(engine, {&base, 1}, {});
  for (const auto& [slot, standing, answer] : paradigms[0]) {
    cells.push_back(
        {{"slot", slot}, {"word", answer.word}, {"status", kStandingNames[Index(standing)]}});
  }
  return cells;
}

}  // namespace

absl::StatusOr<std::unique_ptr<StudioSession>> StudioSession::Create(Project project) {
  // The shipped packs keep their grammars in another folder, but no manifest may name just any
  // file.
  const fs::path grammar = fs::canonical(project.manifest->grammar);
  if (grammar.extension() != ".rules" &&
      *grammar.lexically_relative(fs::canonical(project.manifest->folder)).begin() == "..") {
    return absl::InvalidArgumentError(
        absl::StrCat(grammar.string(), ": a grammar outside the pack's folder must end in .rules"));
  }
  auto session = std::make_unique<StudioSession>();
  session->project_ = std::move(project);
  return session;
}

absl::StatusOr<Json> StudioSession::Call(std::string_view name, std::string_view text) {
  using Handler = absl::StatusOr<Json> (StudioSession::*)(Request&);
  static constexpr std::pair<std::string_view, Handler> kHandlers[] = {
      {"open", &StudioSession::Open},     {"save", &StudioSession::Save},
      {"record", &StudioSession::Record}, {"test", &StudioSession::Test},
      {"survey", &StudioSession::Survey}, {"explain", &StudioSession::Explain}};
  const auto* handler =
      std::ranges::find(kHandlers, name, &std::pair<std::string_view, Handler>::first);
  const auto json = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (handler == std::end(kHandlers) || !json.is_object() ||
      !std::ranges::all_of(json, &nlohmann::json::is_string)) {
    return absl::InvalidArgumentError("expected a known call, with a JSON object of strings");
  }
  Request request = json;
  return (this->*handler->second)(request);
}

// Training or an edit elsewhere may have changed any part of the pack.
absl::StatusOr<Json> StudioSession::Open(Request& /*request*/) {
  ABSL_ASSIGN_OR_RETURN(PackSources sources,
                        PackSources::Open(*project_.manifest, /*cached=*/true));
  const Source written = sources.rules[0];
  ABSL_RETURN_IF_ERROR(At(written.name, DecodeUtf8(written.text).status()));
  if (sources.rest() != project_.sources.rest()) words_.reset();
  project_.sources = std::move(sources);
  build_.reset();
  return Json{{"language", project_.manifest->language},
              {"file", written.name},
              {"text", StripByteOrderMark(written.text)},
              {"version", InHex(Checksum(written.text))}};
}

absl::StatusOr<Json> StudioSession::Save(Request& request) {
  ABSL_ASSIGN_OR_RETURN(const Source old, Source::Read(project_.manifest->grammar));
  if (!request.contains("text")) return absl::InvalidArgumentError("there is no text to save");
  if (InHex(Checksum(old.text)) != request["version"]) {
    return absl::AbortedError(
        absl::StrCat(old.name, " was changed elsewhere, so nothing was saved"));
  }
  const std::string text =
      old.text.substr(0, old.text.size() - StripByteOrderMark(old.text).size()) + request["text"];
  ABSL_RETURN_IF_ERROR(ReplaceFile(old.name, old.text, text));
  return Json{{"version", InHex(Checksum(text))}};
}

absl::StatusOr<Json> StudioSession::Record(Request& request) {
  const Task task = TaskOf(request["slot"]);
  const fs::path path = project_.manifest->TestsFile(task);
  const std::string_view header = kTestHeaders[Index(task)];
  std::string row;
  for (const char* key : {"word", "slot", "answer"}) {
    if (task == Task::kRetrieve && std::string_view(key) == "slot") continue;
    ABSL_ASSIGN_OR_RETURN(const std::string cell, NormalizeCell(request[key]));
    absl::StrAppend(&row, cell, "\t");
  }
  const bool wrong = request["verdict"] == "wrong";
  const std::string opposite = row + (wrong ? "right" : "wrong");
  row += wrong ? "wrong" : "right";
  if (fs::is_symlink(path))
    return absl::InvalidArgumentError(
        absl::StrCat(path.string(), ": it is a link, which may lead out of the pack"));
  std::string old;
  if (fs::exists(path)) {
    ABSL_ASSIGN_OR_RETURN(const Source source, Source::Read(path));
    ABSL_ASSIGN_OR_RETURN(const Gold gold, Gold::Read(path, /*may_be_empty=*/true));
    if (!absl::EqualsIgnoreCase(gold.header, header)) {
      return absl::InvalidArgumentError(
          absl::StrCat(path.string(), ": to take a test, its header must be, with tabs: ", header));
    }
    old = source.text;
  }
  std::string text;
  for (std::string_view rest = old.empty() ? header : old; !rest.empty();) {
    if (const std::string_view line = TakeLine(rest); line != row && line != opposite)
      absl::StrAppend(&text, line, "\n");
  }
  ABSL_RETURN_IF_ERROR(ReplaceFile(path, old, absl::StrCat(text, row, "\n")));
  return Json{{"file", path.string()}};
}

absl::Status StudioSession::Compile(const std::string& text) {
  std::string& current = project_.sources.rules[0].text;
  if (build_ && current == text) return absl::OkStatus();
  current = text;
  build_.reset();
  explainer_.reset();
  ABSL_ASSIGN_OR_RETURN(build_, project_.Compile());
  return absl::OkStatus();
}

absl::StatusOr<Json> StudioSession::Test(Request& request) {
  ABSL_RETURN_IF_ERROR(Compile(request["text"]));
  ABSL_ASSIGN_OR_RETURN(const std::vector<Gold> tests, project_.Tests());
  ABSL_ASSIGN_OR_RETURN(const ExampleReport report, RunTests(*build_, tests));
  return Json{{"passed", report.passed},
              {"failed", report.failures.size()},
              {"failures", Messages(report.failures)},
              {"slots", build_->grammar().slots()}};
}

absl::StatusOr<Json> StudioSession::Survey(Request& request) {
  ABSL_RETURN_IF_ERROR(Compile(request["text"]));
  if (!words_) words_ = CommonestWords(build_->lexicon(), kWordsToTry);
  ABSL_ASSIGN_OR_RETURN(std::vector<Gold> golds, project_.Examples());
  for (Gold& gold : golds) gold.KeepSample(kWordsToTry / 10, /*seed=*/1);
  ABSL_ASSIGN_OR_RETURN(
      const ListCoverage coverage,
      MeasureListCoverage(*build_, *words_, golds, kShortestToCover, kUnexplained));
  ABSL_ASSIGN_OR_RETURN(const std::vector<std::string> findings,
                        CheckGrammar(*build_, *words_, golds));
  Json json = {
      {"findings", Messages(findings)}, {"words", {coverage.words.hits, coverage.words.count}},
      {"shortest", kShortestToCover},   {"pairs", {coverage.gold.hits, coverage.gold.count}},
      {"unexplained", Json::array()},   {"endings", Json::array()}};
  for (const ListedWord& word : coverage.unexplained)
    json["unexplained"].push_back(ToUtf8(word.letters));
  for (const auto& [letters, words, example] : coverage.endings)
    json["endings"].push_back({letters, words, example});
  return json;
}

absl::StatusOr<Json> StudioSession::Explain(Request& request) {
  ABSL_RETURN_IF_ERROR(Compile(request["text"]));
  const Engine& engine = build_->engine;
  if (!explainer_) {
    ABSL_ASSIGN_OR_RETURN(explainer_, Explainer::Create(engine, build_->syntax));
  }
  const Cell cell{request["word"], request["slot"]};
  ABSL_ASSIGN_OR_RETURN(Json json, explainer_->Explain(cell, {}, request["expected"]));
  json["systems"] = Systems(engine, TaskOf(cell.slot), cell);
  const std::string lemma = json["lexicon"]["word"];
  json["paradigm"] = Paradigm(engine, lemma);
  const std::string top =
      cell.slot.empty() ? lemma : json["candidates"][0]["answer"].get<std::string>();
  const Genealogy genealogy(engine, {&top, 1}, {});
  ABSL_ASSIGN_OR_RETURN(const Tree tree, genealogy.Tree(0));
  json["tree"] = Json::parse(TreeAsJson(genealogy, tree));
  return json;
}

}  // namespace wordkin
