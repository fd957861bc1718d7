add_library(wordkin_hybrid STATIC
  answer_json.cc cache.cc core/answer_table.cc core/core.cc core/core_compiler.cc core/core_file.cc
  engine.cc external_system.cc known/known.cc known/known_file.cc pack.cc parents_cell.cc
  pipeline/beam.cc pipeline/candidates.cc pipeline/casing.cc pipeline/costs.cc pipeline/order.cc
  pipeline/pipeline.cc pipeline/pipeline_pool.cc pipeline/proposals.cc pipeline/readings.cc
  pipeline/shares.cc pipeline/withholding.cc polyglot.cc ranking/calibration.cc ranking/features.cc
  ranking/untrained.cc)
target_link_libraries(wordkin_hybrid PUBLIC wordkin_fst wordkin_neural nlohmann_json::nlohmann_json TBB::tbb)
