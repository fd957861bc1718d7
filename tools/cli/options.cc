#include "tools/cli/options.h"

#include "absl/strings/numbers.h"

namespace wordkin {

CLI::App& Runs(CLI::App& app, const Command& command, Command& chosen) {
  return *app.preparse_callback([command, &chosen](size_t) { chosen = command; });
}

std::string CheckShare(const std::string& text) {
  float value = 0;
  return absl::SimpleAtof(text, &value) && value >= 0 && value <= 1
             ? ""
             : "expected a number from 0 to 1";
}

void AddThreads(CLI::App& command, Flags& flags) {
  command.add_option("--threads", flags.engine.threads, "Threads to use (one for each core)")
      ->check(CLI::Range(1, 4096));
}

void AddSeed(CLI::App& command, Flags& flags) {
  command.add_option("--seed", flags.seed, "Seed of all random choices (1)");
}

void AddTransducer(CLI::App& command, Flags& flags, const std::string& help) {
  using Labels = AttOptions::Labels;
  LookupFlags& own = flags.lookup;
  command.add_option("FILE", own.file, help)->required();
  CLI::Option* labels =
      AddChoice(command, "--labels", own.att.labels,
                {{"text", Labels::kText}, {"unicode", Labels::kUnicode}, {"bytes", Labels::kBytes}},
                "Labels are symbols, or numbers of code points or bytes (guessed)");
  command
      .add_option("--symbols,--isymbols", own.att.input_symbols,
                  "OpenFst's table for labels that are numbers")
      ->type_name("FILE")
      ->excludes(labels);
  command.add_option("--osymbols", own.att.output_symbols, "Another table for the output tape")
      ->type_name("FILE")
      ->excludes(labels);
  command.add_option("--key", own.att.key, "Which transducer of an archive (the only one)");
}

void AddDevice(CLI::App& command, Flags& flags) {
  AddChoice(command, "--device", flags.engine.device,
            {{"auto", Device::kAuto}, {"cpu", Device::kCpu}, {"cuda", Device::kCuda}},
            "Where the network runs (auto, which is cpu)");
}

CLI::App& AddEngineCommand(CLI::App& app, const std::string& name, const std::string& help,
                           Flags& flags) {
  CLI::App& command = *app.add_subcommand(name, help);
  command
      .add_option("--lang", flags.language,
                  "The language's code (that of --pack, if it has just one)")
      ->type_name("{" WORDKIN_LANGUAGES ", auto}");
  command
      .add_option("--pack", flags.pack,
                  "Folder that holds LANG.pack or pack.toml (the built-in packs)")
      ->type_name("DIR");
  AddChoice(command, "--system", flags.options.system,
            {{"hybrid", System::kHybrid}, {"fst", System::kFst}, {"neural", System::kNeural}},
            "Which halves of the engine answer (hybrid)");
  AddChoice(command, "--backend", flags.engine.backend,
            {{"int8", EngineOptions::Backend::kInt8},
             {"torch", EngineOptions::Backend::kTorch},
             {"half", EngineOptions::Backend::kHalf}},
            "What runs the network (int8 on a CPU, half on a GPU)");
  AddDevice(command, flags);
  command.add_option("--known", flags.engine.known, "Your own words and analyses")
      ->type_name("FILE");
  command.add_flag("!--no-core", flags.options.core,
                   "Guess even the words that the pack has checked analyses of");
  AddThreads(command, flags);
  command.add_flag("!--no-cache", flags.engine.cache, "Do not remember answers");
  return command;
}

void AddReading(CLI::App& command, Flags& flags, const std::string& doubt) {
  command.add_flag("--lemmas", flags.options.lemmas, "The words are dictionary forms already");
  command.add_option("--min-confidence", flags.options.min_confidence, doubt)->check(CheckShare);
}

void AddWords(CLI::App& command, Flags& flags) {
  command.add_option("WORD", flags.words, "Words; without any, lines of standard input");
}

CLI::App& AddRowCommand(CLI::App& app, const std::string& name, const std::string& help,
                        Flags& flags) {
  CLI::App& command = AddEngineCommand(app, name, help, flags);
  AddChoice(command, "--format", flags.format,
            {{"table", Format::kTable}, {"tsv", Format::kTsv}, {"jsonl", Format::kJsonl}},
            "Output format (table on a terminal, else tsv)");
  command.add_flag("--header", flags.header, "Start TSV with the names of its columns");
  AddWords(command, flags);
  return command;
}

void AddOtherSystems(CLI::App& command, Flags& flags, int most) {
  const auto take = [&flags, most](const std::vector<std::string>& systems) {
    flags.substitutes = most == 1;
    flags.systems = systems;
    flags.options.system = ParseSystem(systems[0]).value_or(System::kHybrid);
  };
  const auto is_system = [](const std::string& text) {
    return ParseSystem(text) || std::filesystem::exists(SplitName(text, "").second)
               ? ""
               : text + " is not in {hybrid,fst,neural}, and is no file";
  };
  command.remove_option(command.get_option("--system"));
  command
      .add_option_function<std::vector<std::string>>(
          "--system", take,
          "Which halves of the engine answer (hybrid); or a trained baseline, or a file of "
          "predictions")
      ->expected(1, most)
      ->allow_extra_args(false)
      ->type_name("{hybrid,fst,neural,FILE}")
      ->check(is_system);
}

void AddTop(CLI::App& command, Flags& flags) {
  command.add_option("--top", flags.options.top, "Answers for each word (1)")
      ->check(CLI::Range(1, kMaxTop));
}

void ReadCorpora(Flags& flags) { flags.corpus.cache = std::exchange(flags.engine.cache, false); }

CLI::App& AddCorpusCommand(CLI::App& app, const std::string& name, const std::string& help,
                           Flags& flags) {
  using Kind = FormatOptions::Kind;
  FormatOptions& format = flags.corpus.format;
  CLI::App& command = AddEngineCommand(app, name, help, flags);
  command.add_option("FILE", flags.files, "Files and folders, compressed or not (standard input)");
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
  command.add_flag("--keep-going", flags.corpus.keep_going,
                   "Pass malformed lines through, and count them");
  AddReading(command, flags);
  command.callback([&flags] { ReadCorpora(flags); });
  return command;
}

}  // namespace wordkin
