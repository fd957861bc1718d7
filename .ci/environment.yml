# The linters, and Clang with its sanitizers. They are installed into build/lint.
name: wordkin-lint
channels:
  - conda-forge
dependencies:
  - clang-format=22
  - clang-tools=22
  - clangxx=22
  - compiler-rt=22
  - llvm-tools=22
  - mypy=2.3
  - ruff=0.16
  - shellcheck
