add_library(wordkin_hybrid STATIC
  answer_json.cc answer_table.cc beam.cc cache.cc calibration.cc candidates.cc casing.cc core.cc core_compiler.cc
  core_file.cc costs.cc crew.cc engine.cc features.cc known.cc known_file.cc order.cc pack.cc parents_cell.cc polyglot.cc
  proposals.cc readings.cc shares.cc stand_in.cc untrained.cc withholding.cc worker.cc)
target_link_libraries(wordkin_hybrid PUBLIC wordkin_fst wordkin_neural nlohmann_json::nlohmann_json TBB::tbb)
