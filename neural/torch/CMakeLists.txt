set(WORDKIN_TORCH "" CACHE PATH
  "The folder of an installed PyTorch, as one with CUDA, to use in place of the environment's LibTorch")

add_library(wordkin_torch MODULE
  backend.cc device.cc ops.cc optimizer.cc plugin.cc script_loss.cc symbols.cc train_network.cc
  train_translator.cc trainer.cc translator.cc translator_search.cc)
find_library(SENTENCEPIECE sentencepiece REQUIRED)
find_library(SENTENCEPIECE_TRAIN sentencepiece_train REQUIRED)
target_link_libraries(wordkin_torch PRIVATE wordkin_neural ${SENTENCEPIECE_TRAIN} ${SENTENCEPIECE})

if(WORDKIN_TORCH)
  if(NOT EXISTS ${WORDKIN_TORCH}/lib/libtorch.so)
    message(FATAL_ERROR "WORDKIN_TORCH: ${WORDKIN_TORCH} has no lib/libtorch.so")
  endif()
  target_include_directories(wordkin_torch SYSTEM BEFORE PRIVATE ${WORDKIN_TORCH}/include)
  target_link_directories(wordkin_torch BEFORE PRIVATE ${WORDKIN_TORCH}/lib)
  # It must come before the environment's LibTorch, whose folder the compiler names by itself.
  target_link_options(wordkin_torch BEFORE PRIVATE LINKER:-rpath,${WORDKIN_TORCH}/lib)
else()
  find_library(TORCH torch REQUIRED)
  cmake_path(GET TORCH PARENT_PATH folder)
  target_link_directories(wordkin_torch PRIVATE ${folder})
endif()
# No symbol of libtorch is used, but loading it brings in the CUDA kernels, where it has them.
target_link_libraries(wordkin_torch PRIVATE -Wl,--no-as-needed torch -Wl,--as-needed torch_cpu c10)
