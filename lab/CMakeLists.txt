add_library(wordkin_lab STATIC
  bootstrap.cc error_types.cc experiments.cc figures.cc page.cc plots.cc results_json.cc split.cc study.cc
  study_file.cc subject.cc table_formats.cc tables.cc)
target_link_libraries(wordkin_lab PUBLIC wordkin_baselines wordkin_training PRIVATE tomlplusplus::tomlplusplus)
set_source_files_properties(page.cc PROPERTIES COMPILE_OPTIONS -Wno-c23-extensions)
