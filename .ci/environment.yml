# The linters. .ci/lint installs them into build/lint.
name: wordkin-lint
channels:
  - conda-forge
dependencies:
  - clang-format=22
  - clang-tools=22
  - clang=22
  - mypy=2.3
  - ruff=0.16
  - shellcheck
