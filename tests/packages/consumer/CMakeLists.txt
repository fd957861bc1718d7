cmake_minimum_required(VERSION 3.28)
project(parents LANGUAGES CXX)

find_package(wordkin REQUIRED)
add_executable(parents parents.cc)
target_link_libraries(parents PRIVATE wordkin::hybrid)
target_compile_definitions(parents PRIVATE PACKS="${wordkin_PACKS}")
