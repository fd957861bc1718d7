// The flags and help of the commands that read long texts.
#include "tools/cli/annotate.h"
#include "tools/cli/options.h"

namespace wordkin {
namespace {

void AddCorpus(CLI::App& command, CorpusArguments& args) {
  using Kind = FormatOptions::Kind;
  FormatOptions& format = args.format;
  args.caches_output = true;
  AddEngine(command, args);
  command.add_option("FILE", args.files, "Files and folders, compressed or not (standard input)");
  AddChoice<std::optional<Kind>>(command, "--input-format", format.kind,
                                 {{"conllu", Kind::kConllu},
                                  {"vrt", Kind::kVertical},
                                  {"tsv", Kind::kTable},
                                  {"csv", Kind::kCsv},
                                  {"text", Kind::kText}},
                                 "The format (by each file's extension)");
  command.add_option("--column", format.word_column, "Name or number of the column of words");
  command.add_option("--lemma-column", format.lemma_column, "The same for lemmas");
  command.add_option("--pos-column", format.pos_column, "The same for parts of speech");
  command.add_flag("--no-header", format.no_header, "The first line of a table is a row");
  command.add_flag("--keep-going", args.keep_going, "Pass malformed lines through, and count them");
  AddReading(command, args.options);
}

void AddAnnotate(Commands& commands) {
  auto [command, args] =
      commands.Add("annotate", RunAnnotate, "Add word formation to the tokens of a corpus",
                   "--lang de corpus.conllu.xz -o annotated.conllu.zst");
  AddCorpus(command, args);
  AddOutput(command, args.output, "A file, or a folder for one output each (standard output)",
            "PATH");
  command.add_flag("--lderiv", args.format.lderiv,
                   "In CoNLL-U, also give a derivative's parent as LDeriv");
}

void AddStats(Commands& commands) {
  auto [command, args] = commands.Add("stats", RunStats, "Count the rules and families of a corpus",
                                      "--lang de corpus.conllu --html report.html");
  AddCorpus(command, args);
  AddOutput(command, args.output,
            "Write the table here, as CSV if the name says so (standard output)");
  AddChoice(command, "--table", args.by_family, {{"rules", false}, {"families", true}},
            "The table to print (rules)");
  command.add_option("--families", args.families, "How many of the largest to list (100)")
      ->check(CLI::Range(1, INT32_MAX));
  command.add_option("--html", args.page, "Also write a page with both tables and plots")
      ->type_name("FILE");
}

void AddParent(Commands& commands) {
  auto [command, args] = commands.Add("parent", RunParent, "Read and write the tables of PaReNT",
                                      "< lemmas.tsv > parents.tsv");
  args.language = kAuto;
  args.caches_output = true;
  AddEngine(command, args);
  command.get_option("--lang")->description("The only language (each row's, or a guess)");
  command.add_flag("-i", args.interactive, "Ask for one word at a time");
  command.add_option("--num_candidates", args.format.candidates, "Answers to list (6)")
      ->check(CLI::Range(1, kMaxTop));
  command.add_option("--batch_size", "Has no effect");
  command.add_flag("--debug_mode", "Has no effect");
}

}  // namespace

void AddCorpusCommands(Commands commands) {
  for (const auto add : {AddAnnotate, AddStats, AddParent}) add(commands);
}

void AddLookupCommand(Commands commands) {
  auto [command, args] =
      commands.Add("lookup", RunLookup, "Apply a transducer to the lines of standard input", "");
  AddTransducer(command, args, "AT&T text, a file of OpenFst, a compiled transducer, or a pack");
  command.add_flag("--inverse", args.inverse, "Match the output tape, as flookup does without -i");
  AddChoice(command, "--format", args.weights, {{"foma", false}, {"hfst", true}},
            "Print as flookup does, or with weights as hfst-lookup does (foma)");
  command.add_flag("!-x,!--no-echo", args.echo, "Do not repeat the input");
  command.add_flag("-u,--unique", args.unique, "Print an output once, however many paths give it");
  command.add_option("-n,--top", args.top, "Only this many outputs, the lightest (all)")
      ->check(CLI::Range(1, INT32_MAX));
  command
      .add_option("--compile", args.compiled,
                  "Save the transducer here, compiled, and look nothing up")
      ->type_name("FILE");
  AddThreads(command, args.threads);
  command.footer("Example: echo cats | wordkin lookup analyser.att");
}

}  // namespace wordkin
