add_library(wordkin_hybrid STATIC
  answer_cache.cc answer_json.cc core/answer_table.cc core/core.cc core/core_compiler.cc
  core/core_file.cc engine.cc external_system.cc known/known.cc known/known_file.cc pack.cc
  packed_answers.cc parents_cell.cc pipeline/beam.cc pipeline/candidates.cc pipeline/casing.cc
  pipeline/constrain.cc pipeline/costs.cc pipeline/describe.cc pipeline/generator.cc
  pipeline/lemmatize.cc pipeline/look_up.cc pipeline/normalize.cc pipeline/parent_generator.cc
  pipeline/path_filter.cc pipeline/pipeline.cc pipeline/pipeline_pool.cc pipeline/proposals.cc
  pipeline/prune.cc pipeline/rank.cc pipeline/rank_narrowly.cc pipeline/readings.cc
  pipeline/rescore.cc pipeline/select.cc pipeline/shares.cc pipeline/withholding.cc
  pipeline/word_generator.cc polyglot.cc ranking/calibration.cc ranking/features.cc
  ranking/mark_features.cc ranking/narrow_features.cc ranking/narrow_model.cc
  ranking/path_features.cc ranking/untrained.cc)
target_link_libraries(wordkin_hybrid PUBLIC wordkin_fst wordkin_neural nlohmann_json::nlohmann_json TBB::tbb)
