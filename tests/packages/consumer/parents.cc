// A program of another project, built against an installed wordkin: `parents de Handschuh`.
#include <iostream>
#include <string>

#include "hybrid/engine.h"

int main(int count, char** arguments) {
  if (count != 3) return 2;
  const auto engine = wordkin::Engine::Open(std::string(PACKS "/") + arguments[1] + ".pack");
  const wordkin::Answers answers = engine.ok() ? engine->Retrieve(arguments[2]) : engine.status();
  if (!answers.ok()) {
    std::cerr << answers.status() << '\n';
    return 1;
  }
  std::string line;
  for (const wordkin::Parent& parent : answers->front().parents) line += ' ' + parent.word;
  std::cout << line.substr(1) << '\n';
}
