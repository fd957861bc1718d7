add_library(wordkin_relations STATIC derinet.cc drawing.cc family.cc genealogy.cc paradigm.cc)
target_link_libraries(wordkin_relations PUBLIC wordkin_hybrid)
