// The report as a page. Its tables and plots need no script; sorting and the browser of words do.
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "text/escape.h"
#include "tools/eval/error_types.h"
#include "tools/eval/plots.h"
#include "tools/eval/report.h"

namespace wordkin {
namespace {

constexpr size_t kMostDisagreements = 3000;  // Of one test.

constexpr char kStyle[] = {
#embed "page.css" suffix(, 0)
};
constexpr char kScript[] = {
#embed "page.js" suffix(, 0)
};

std::string Element(std::string_view tag, std::string_view text) {
  return text.empty() ? "" : absl::StrCat("<", tag, ">", EscapeXml(text), "</", tag, ">\n");
}

std::string TableHtml(const Table& table) {
  std::string html = absl::StrCat(Element("h3", table.title), Element("p", table.note),
                                  PlotOf(table), "<div class=\"wide\"><table><thead><tr><th></th>");
  for (const std::string& column : table.columns) html += Element("th", column);
  html += "</tr></thead><tbody>\n";
  for (size_t row = 0; row < table.rows.size(); ++row) {
    absl::StrAppend(&html, "<tr><th>", EscapeXml(table.rows[row]), "</th>");
    for (const Table::Cell& cell : table.cells[row])
      absl::StrAppend(&html, "<td>", EscapeXml(cell.Value()), " ", Element("small", cell.Range()),
                      "</td>");
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

std::string ChapterHtml(const Chapter& chapter) {
  std::string html = Element("p", chapter.note);
  for (const Table& table : chapter.tables) html += TableHtml(table);
  for (const Chapter& part : chapter.parts)
    absl::StrAppend(&html, "<details>", Element("summary", part.title), ChapterHtml(part),
                    "</details>\n");
  return html;
}

// For each test, the items that its systems answer differently, with the type of each error.
Json Disagreements(std::span<const TestResult> results) {
  Json tests = Json::array();
  for (const TestResult& result : results) {
    const auto& [name, group] = std::tie(result.test->name, result.test->group);
    Json test = {{"name", group.empty() ? name : absl::StrCat(group, ", ", name)},
                 {"total", 0},
                 {"words", Json::array()}};
    for (const SystemResult& system : result.systems) test["systems"].push_back(system.name);
    std::vector<size_t> items;
    for (size_t i = 0; i < result.test_set.gold.items.size(); ++i) {
      const auto differs = [&](const SystemResult& system) {
        return system.judgements[i].text != result.systems[0].judgements[i].text;
      };
      if (std::ranges::any_of(result.systems, differs) || !result.systems[0].judgements[i].right())
        items.push_back(i);
    }
    test["total"] = items.size();
    const size_t shown = std::min(items.size(), kMostDisagreements);
    for (size_t step = 0; step < shown; ++step) {
      const size_t i = items[step * items.size() / shown];
      const GoldItem& item = result.test_set.gold.items[i];
      Json word = {item.slot.empty() ? item.input : absl::StrCat(item.input, " + ", item.slot),
                   absl::StrJoin(item.answers, " | ")};
      for (const SystemResult& system : result.systems) {
        const Judgement& judgement = system.judgements[i];
        word.push_back(Json::array(
            {judgement.text, judgement.right()
                                 ? -1
                                 : static_cast<int>(TypeOfError(result.test_set, i, judgement))}));
      }
      test["words"].push_back(std::move(word));
    }
    tests.push_back(std::move(test));
  }
  return {{"errors", kErrorNames}, {"tests", std::move(tests)}};
}

std::string Provenance(const Json& json) {
  Table method{"method",
               "Intervals hold 95% of the resamples of whole families. p-values are of a paired "
               "randomisation test by family."};
  for (const auto& [name, value] : json["method"].items())
    method.At(name, "value").text = value.is_string() ? value.get<std::string>() : value.dump();
  Table files{"files"};
  for (const Json& test : json["tests"]) {
    for (const Json& file : test["files"]) {
      for (const char* key : {"role", "xxh3", "details"})
        files.At(file["path"], key).text = file[key];
    }
  }
  return TableHtml(method) + TableHtml(files);
}

}  // namespace

std::string ReportPage(const Json& json, std::span<const TestResult> results,
                       std::span<const Chapter> chapters) {
  std::string links;
  std::string body;
  auto add = [&, number = 0](std::string_view title, std::string_view html) mutable {
    absl::StrAppendFormat(&links, "<a href=\"#part-%d\">%s</a>\n", ++number, EscapeXml(title));
    absl::StrAppendFormat(&body, "<section id=\"part-%d\">%s%s</section>\n", number,
                          Element("h2", title), html);
  };
  for (const Chapter& chapter : chapters) add(chapter.title, ChapterHtml(chapter));
  add("Where systems disagree", "<div id=\"browser\"></div>");
  add("Data, seeds and versions", Provenance(json));
  const std::string title = json["title"];
  return absl::StrCat(
      "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" "
      "content=\"width=device-width\">\n"
      "<link rel=\"icon\" href=\"data:,\">\n",
      Element("title", title), "<style>\n", kStyle, "</style>\n<nav>", links, "</nav><main>\n",
      Element("h1", title), Element("p", json["note"].get<std::string>()), body,
      "</main>\n<script id=\"words\" type=\"application/json\">",
      absl::StrReplaceAll(ToLine(Disagreements(results)), {{"<", "\\u003c"}}),
      "</script>\n<script type=\"module\">\n", kScript, "</script></html>\n");
}

}  // namespace wordkin
