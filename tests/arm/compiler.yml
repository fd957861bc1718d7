name: wordkin-arm-compiler
channels:
  - conda-forge
dependencies:
  - gxx_impl_linux-aarch64=15
