#include "tools/cli/options.h"

#include <tbb/global_control.h>
#include <unistd.h>

#include "absl/strings/numbers.h"
#include "hybrid/threads.h"
#include "tools/eval/study.h"

namespace wordkin {

CLI::App& Commands::Register(const std::string& name, const std::string& help,
                             const std::string& example, const Chosen& run) {
  CLI::App& command = *parent_.add_subcommand(name, help);
  if (!example.empty()) command.footer("Example: " + name_ + " " + name + " " + example);
  return *command.preparse_callback([&chosen = chosen_, run](size_t) { chosen = run; });
}

Commands Commands::AddGroup(const std::string& name, const std::string& help) {
  return {*parent_.add_subcommand(name, help)->require_subcommand(1), name_ + " " + name, chosen_};
}

std::string CheckShare(const std::string& text) {
  float value = 0;
  return absl::SimpleAtof(text, &value) && value >= 0 && value <= 1
             ? ""
             : "expected a number from 0 to 1";
}

Format UsualFormat() { return isatty(STDOUT_FILENO) != 0 ? Format::kTable : Format::kTsv; }

void AddThreads(CLI::App& command, int& threads) {
  const auto limit = std::make_shared<std::optional<tbb::global_control>>();
  const auto set = [&threads, limit](int wanted) {
    threads = wanted;
    limit->emplace(tbb::global_control::max_allowed_parallelism, CountThreads(wanted));
  };
  command.add_option_function<int>("--threads", set, "Threads to use (one for each core)")
      ->check(CLI::Range(1, 4096));
}

CLI::Option* AddOutput(CLI::App& command, std::filesystem::path& output, const std::string& help,
                       const std::string& kind) {
  return command.add_option("-o,--output", output, help)->type_name(kind);
}

void AddSeed(CLI::App& command, std::uint64_t& seed) {
  command.add_option("--seed", seed, "Seed of all random choices (1)");
}

void AddTransducer(CLI::App& command, TransducerArguments& args, const std::string& help) {
  using Labels = AttOptions::Labels;
  command.add_option("FILE", args.file, help)->required();
  CLI::Option* labels =
      AddChoice(command, "--labels", args.att.labels,
                {{"text", Labels::kText}, {"unicode", Labels::kUnicode}, {"bytes", Labels::kBytes}},
                "Labels are symbols, or numbers of code points or bytes (guessed)");
  command
      .add_option("--symbols,--isymbols", args.att.input_symbols,
                  "OpenFst's table for labels that are numbers")
      ->type_name("FILE")
      ->excludes(labels);
  command.add_option("--osymbols", args.att.output_symbols, "Another table for the output tape")
      ->type_name("FILE")
      ->excludes(labels);
  command.add_option("--key", args.att.key, "Which transducer of an archive (the only one)");
}

void AddDevice(CLI::App& command, Device& device) {
  AddChoice(command, "--device", device,
            {{"auto", Device::kAuto}, {"cpu", Device::kCpu}, {"cuda", Device::kCuda}},
            "Where the network runs (auto, which is cpu)");
}

void AddEngine(CLI::App& command, EngineArguments& args) {
  command
      .add_option("--lang", args.language,
                  "The language's code (that of --pack, if it has just one)")
      ->type_name("{" WORDKIN_LANGUAGES ", auto}");
  command
      .add_option("--pack", args.pack,
                  "Folder that holds LANG.pack or pack.toml (the built-in packs)")
      ->type_name("DIR");
  AddChoice(command, "--system", args.options.system,
            {{"hybrid", System::kHybrid}, {"fst", System::kFst}, {"neural", System::kNeural}},
            "Which halves of the engine answer (hybrid)");
  AddChoice(command, "--backend", args.engine.backend,
            {{"int8", EngineOptions::Backend::kInt8},
             {"torch", EngineOptions::Backend::kTorch},
             {"half", EngineOptions::Backend::kHalf}},
            "What runs the network (int8 on a CPU, half on a GPU)");
  AddDevice(command, args.engine.device);
  command.add_option("--known", args.engine.known, "Your own words and analyses")
      ->type_name("FILE");
  command.add_flag("!--no-core", args.options.core,
                   "Guess even the words that the pack has checked analyses of");
  command.add_flag("!--no-narrow", args.options.narrow,
                   "Take every word through all stages, which is slower");
  AddThreads(command, args.engine.threads);
  command.add_flag("!--no-cache", args.engine.cache, "Do not remember answers");
}

void AddReading(CLI::App& command, Options& options, const std::string& doubt) {
  command.add_flag("--lemmas", options.lemmas, "The words are dictionary forms already");
  command.add_option("--min-confidence", options.min_confidence, doubt)->check(CheckShare);
}

void AddOtherSystems(CLI::App& command, Options& options, std::vector<std::string>& systems,
                     int most) {
  const auto take = [&options, &systems](const std::vector<std::string>& given) {
    systems = given;
    options.system = ParseSystem(systems[0]).value_or(System::kHybrid);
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

}  // namespace wordkin
