find_package(benchmark CONFIG REQUIRED)
add_executable(wordkin_bench EXCLUDE_FROM_ALL engine_bench.cc)
target_link_libraries(wordkin_bench PRIVATE wordkin_hybrid benchmark::benchmark)
