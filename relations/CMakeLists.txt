add_library(wordkin_relations STATIC derinet.cc drawing.cc family.cc family_index.cc genealogy.cc paradigm.cc)
target_link_libraries(wordkin_relations PUBLIC wordkin_hybrid)
