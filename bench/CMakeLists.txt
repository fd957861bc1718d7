find_package(benchmark CONFIG REQUIRED)
add_executable(wordkin_bench EXCLUDE_FROM_ALL engine_bench.cc)
target_link_libraries(wordkin_bench PRIVATE wordkin_hybrid benchmark::benchmark)

# bench/gpu compiles this itself. The target only tells the linters how.
add_library(wordkin_gpu_driver OBJECT EXCLUDE_FROM_ALL gpu_check/driver.cc)

add_library(wordkin_only_avx2 MODULE EXCLUDE_FROM_ALL only_avx2.cc)
target_link_libraries(wordkin_only_avx2 PRIVATE hwy::hwy)
