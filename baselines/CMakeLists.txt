add_library(wordkin_baselines STATIC baseline.cc most_frequent.cc perceptron.cc predictions.cc)
target_link_libraries(wordkin_baselines PUBLIC wordkin_training)
