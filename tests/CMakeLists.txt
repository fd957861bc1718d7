find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_executable(wordkin_tests EXCLUDE_FROM_ALL
  beam_test.cc cli_test.cc engine_test.cc gold_test.cc grammar_test.cc kernels_test.cc lattice_test.cc
  lexicon_test.cc lookup_cli_test.cc lookup_test.cc
  network_test.cc pack_test.cc relations_test.cc support.cc text_test.cc
  training_test.cc words_test.cc)
target_link_libraries(wordkin_tests PRIVATE
  wordkin_lookup wordkin_training GTest::gmock_main ${OPENFST})
# Tests take longer to optimise than to run.
target_compile_options(wordkin_tests PRIVATE -O0)
set_source_files_properties(support.cc PROPERTIES COMPILE_DEFINITIONS
  "WORDKIN_SOURCE=\"${PROJECT_SOURCE_DIR}\";WORDKIN_BUILD=\"${PROJECT_BINARY_DIR}\"")
gtest_discover_tests(wordkin_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
