add_library(wordkin_eval STATIC
  baselines/baseline.cc baselines/most_frequent.cc baselines/perceptron.cc baselines/predictions.cc
  bootstrap.cc error_types.cc experiments.cc figures.cc page.cc plots.cc results_json.cc split.cc
  study.cc study_file.cc table_formats.cc tables.cc test_set.cc)
target_link_libraries(wordkin_eval PUBLIC wordkin_training PRIVATE tomlplusplus::tomlplusplus)
set_source_files_properties(page.cc PROPERTIES COMPILE_OPTIONS -Wno-c23-extensions)
