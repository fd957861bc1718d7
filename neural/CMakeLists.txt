add_library(wordkin_neural STATIC
  architecture.cc backpropagation.cc device_choice.cc float_kernels.cc int8.cc kernels.cc
  key_table.cc layout.cc model.cc narrow_ranker.cc output.cc ranker.cc ranker_kernels.cc
  safetensors.cc script.cc script_batch.cc search.cc torch_plugin.cc)
target_link_libraries(wordkin_neural
  PUBLIC wordkin_text hwy::hwy
  PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
# The kernels keep vectors in arrays, which those of run-time size (SVE, RVV) do not allow.
target_compile_definitions(wordkin_neural PUBLIC "HWY_DISABLED_TARGETS=(HWY_ALL_SVE|HWY_RVV)")

# With partial redundancy elimination, GCC copies each sum of the matrix product at every step.
# With temporary expression replacement, it undoes the interleaving of the activations.
set_source_files_properties(float_kernels.cc kernels.cc PROPERTIES COMPILE_OPTIONS 
  "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-pre;-fno-tree-ter>")

# LibTorch would make a wheel several times as large.
if(NOT SKBUILD)
  add_subdirectory(torch)
endif()
