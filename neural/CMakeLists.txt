add_library(wordkin_neural STATIC
  int8.cc kernels.cc model.cc ranker.cc safetensors.cc script.cc search.cc torch_plugin.cc)
target_link_libraries(wordkin_neural
  PUBLIC wordkin_text hwy::hwy
  PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
# The kernels keep vectors in arrays, which those of run-time size (SVE, RVV) do not allow.
target_compile_definitions(wordkin_neural PUBLIC "HWY_DISABLED_TARGETS=(HWY_ALL_SVE|HWY_RVV)")

# With partial redundancy elimination, GCC copies each sum of the matrix product at every step.
set_source_files_properties(kernels.cc PROPERTIES COMPILE_OPTIONS -fno-tree-pre)

find_library(TORCH_CPU torch_cpu REQUIRED)
find_library(TORCH_C10 c10 REQUIRED)
add_library(wordkin_torch MODULE
  torch/ops.cc torch/plugin.cc torch/train_network.cc torch/train_ranker.cc torch/trainer.cc)
target_link_libraries(wordkin_torch PRIVATE wordkin_neural ${TORCH_CPU} ${TORCH_C10})
