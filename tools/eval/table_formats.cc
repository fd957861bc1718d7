// Tables as TSV, LaTeX, plain text and Markdown.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "text/columns.h"
#include "text/escape.h"
#include "text/record.h"
#include "tools/eval/tables.h"

namespace wordkin {
namespace {

void ForEachTable(std::span<const Chapter> chapters,
                  absl::FunctionRef<void(const Chapter&, const Table&)> visit) {
  for (const Chapter& chapter : chapters) {
    for (const Table& table : chapter.tables) visit(chapter, table);
    ForEachTable(chapter.parts, visit);
  }
}

std::string OneLine(std::string_view text) {
  return absl::StrReplaceAll(text, {{"\n", " "}, {"\r", " "}});
}

std::string EscapeLatex(std::string_view text) {
  return absl::StrReplaceAll(OneLine(text), {{"\\", "\\textbackslash{}"},
                                             {"&", "\\&"},
                                             {"%", "\\%"},
                                             {"$", "\\$"},
                                             {"#", "\\#"},
                                             {"_", "\\_"},
                                             {"{", "\\{"},
                                             {"}", "\\}"},
                                             {"~", "\\textasciitilde{}"},
                                             {"^", "\\textasciicircum{}"},
                                             {"<", "\\textless{}"},
                                             {">", "\\textgreater{}"},
                                             {"[", "{[}"},
                                             {"*", "{*}"},
                                             {"–", "--"}});
}

std::string EscapeMarkdown(std::string_view text) {
  return absl::StrReplaceAll(OneLine(text), {{"\\", "\\\\"},
                                             {"|", "\\|"},
                                             {"<", "\\<"},
                                             {"&", "\\&"},
                                             {"*", "\\*"},
                                             {"[", "\\["},
                                             {"`", "\\`"}});
}

std::string InBrackets(const std::string& value, const std::string& range) {
  return absl::StrCat(value, " (", range, ")");
}

// Calls `line` with the header's cells, and then with each row's.
void LayOut(const Table& table, const auto& escape, const auto& with_range, const auto& line) {
  std::vector<std::string> cells = {""};
  for (const std::string& column : table.columns) cells.push_back(escape(column));
  line(cells, /*header=*/true);
  for (size_t row = 0; row < table.rows.size(); ++row) {
    cells = {escape(table.rows[row])};
    for (const Table::Cell& cell : table.cells[row]) {
      cells.push_back(cell.Range().empty() ? escape(cell.Value())
                                           : with_range(cell.Value(), escape(cell.Range())));
    }
    line(cells, /*header=*/false);
  }
}

}  // namespace

// One row for each cell, as statistics programs like it.
std::string TablesAsTsv(std::span<const Chapter> chapters) {
  std::string text = "chapter\ttable\trow\tcolumn\tvalue\tlow\thigh\n";
  const auto escape = [](std::string_view cell) { return QuoteCell(OneLine(cell), '\t') + '\t'; };
  ForEachTable(chapters, [&](const Chapter& chapter, const Table& table) {
    for (size_t row = 0; row < table.rows.size(); ++row) {
      for (size_t column = 0; column < table.columns.size(); ++column) {
        const auto& [number, unit, words] = table.cells[row][column];
        if (!number && words.empty()) continue;
        absl::StrAppend(&text, escape(chapter.title), escape(table.title), escape(table.rows[row]),
                        escape(table.columns[column]));
        const double scale = unit == Figure::kShare ? 100 : 1;
        text += number ? absl::StrFormat("%.6g\t%.6g\t%.6g\n", scale * number->value,
                                         scale * number->low, scale * number->high)
                       : escape(words) + "\t\n";
      }
    }
  });
  return text;
}

std::string TablesAsLatex(std::span<const Chapter> chapters) {
  std::string text = "% Needs \\usepackage{booktabs}.\n";
  ForEachTable(chapters, [&](const Chapter& chapter, const Table& table) {
    absl::StrAppend(&text, "\n\\begin{table}[htbp]\n\\centering\\small\n\\begin{tabular}{l",
                    std::string(table.columns.size(), 'r'), "}\n\\toprule\n");
    LayOut(
        table, EscapeLatex,
        [](const std::string& value, const std::string& range) {
          return absl::StrCat(value, " {\\tiny ", range, "}");
        },
        [&](const std::vector<std::string>& cells, bool header) {
          absl::StrAppend(&text, absl::StrJoin(cells, " & "), " \\\\\n",
                          header ? "\\midrule\n" : "");
        });
    absl::StrAppend(&text, "\\bottomrule\n\\end{tabular}\n\\caption{",
                    EscapeLatex(absl::StrCat(chapter.title, ": ", table.title, ". ", table.note)),
                    "}\n\\end{table}\n");
  });
  return text;
}

std::string TablesAsText(std::span<const Chapter> chapters) {
  std::string text;
  for (const Chapter& chapter : chapters) {
    for (const Table& table : chapter.tables) {
      std::vector<std::vector<std::string>> rows;
      LayOut(table, OneLine, InBrackets,
             [&](const std::vector<std::string>& cells, bool) { rows.push_back(cells); });
      rows[0][0] =
          chapters.size() > 1 ? absl::StrCat(chapter.title, ": ", table.title) : table.title;
      std::vector<size_t> widths;
      absl::StrAppend(&text, text.empty() ? "" : "\n", AlignColumns(rows, widths));
    }
  }
  return text;
}

std::string TablesAsMarkdown(std::span<const Chapter> chapters) {
  std::string text;
  for (const Chapter& chapter : chapters) {
    absl::StrAppend(&text, "## ", EscapeMarkdown(chapter.title), "\n\n",
                    EscapeMarkdown(chapter.note), chapter.note.empty() ? "" : "\n\n");
    for (const Table& table : chapter.tables) {
      absl::StrAppend(&text, "### ", EscapeMarkdown(table.title), "\n\n",
                      EscapeMarkdown(table.note), "\n\n");
      LayOut(table, EscapeMarkdown, InBrackets,
             [&](const std::vector<std::string>& cells, bool header) {
               absl::StrAppend(&text, "| ", absl::StrJoin(cells, " | "), " |\n");
               if (header)
                 absl::StrAppend(&text, "|",
                                 absl::StrJoin(std::vector<std::string>(cells.size(), "---"), "|"),
                                 "|\n");
             });
      text += '\n';
    }
  }
  return text;
}

}  // namespace wordkin
