find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_executable(wordkin_tests EXCLUDE_FROM_ALL
  answer_cache_test.cc baselines_test.cc beam_test.cc byte_search_test.cc cli_test.cc core_test.cc
  corpus_files_test.cc corpus_formats_test.cc engine_test.cc explain_test.cc file_set_test.cc
  gold_test.cc gradients_test.cc grammar_test.cc import_test.cc kernels_test.cc lab_test.cc
  lattice_test.cc lexicon_test.cc lookup_cli_test.cc lookup_test.cc network_test.cc pack_test.cc
  pinned_test.cc pipeline_test.cc relations_test.cc support.cc text_test.cc training_test.cc
  words_test.cc workbench_test.cc)
target_link_libraries(wordkin_tests PRIVATE
  wordkin_corpus wordkin_eval wordkin_lookup wordkin_workbench GTest::gmock_main ${OPENFST})
# Tests take longer to optimise than to run.
target_compile_options(wordkin_tests PRIVATE -O0)
set_source_files_properties(support.cc PROPERTIES COMPILE_DEFINITIONS
  "WORDKIN_SOURCE=\"${PROJECT_SOURCE_DIR}\";WORDKIN_BUILD=\"${PROJECT_BINARY_DIR}\"")
add_test(NAME Python
  COMMAND ${Python_EXECUTABLE} -B -m unittest discover --start-directory ${CMAKE_CURRENT_SOURCE_DIR}/python)
set_tests_properties(Python PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
gtest_discover_tests(wordkin_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

# tests/packages/run builds this against an installation. Here it gets its flags for the linter.
add_executable(wordkin_consumer EXCLUDE_FROM_ALL packages/consumer/parents.cc)
target_link_libraries(wordkin_consumer PRIVATE wordkin_hybrid)
target_compile_definitions(wordkin_consumer PRIVATE PACKS="${PROJECT_BINARY_DIR}/packs")

# tests/fuzz/run builds this with Clang.
add_executable(wordkin_fuzz EXCLUDE_FROM_ALL fuzz/targets.cc)
target_link_libraries(wordkin_fuzz PRIVATE wordkin_corpus wordkin_lookup wordkin_workbench)
target_link_options(wordkin_fuzz PRIVATE -fsanitize=fuzzer)
target_compile_definitions(wordkin_fuzz PRIVATE WORDKIN_SOURCE="${PROJECT_SOURCE_DIR}")

# tests/threads/run builds this under ThreadSanitizer.
add_executable(wordkin_threads EXCLUDE_FROM_ALL threads/shared_engine.cc)
target_link_libraries(wordkin_threads PRIVATE wordkin_hybrid)
