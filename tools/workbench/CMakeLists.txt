add_library(wordkin_workbench STATIC
  adopt.cc check.cc core_check.cc coverage.cc diff.cc explain.cc explanation_text.cc listed.cc
  project.cc scaffold.cc tests.cc weigh.cc why_not.cc)
target_link_libraries(wordkin_workbench PUBLIC wordkin_training)
add_subdirectory(studio)
