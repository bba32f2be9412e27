# Builds alone against an installed Spectroface: cmake -S examples -B build && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(spectroface_examples LANGUAGES C)

if(NOT TARGET spectroface::core)
  find_package(spectroface REQUIRED)
endif()

add_executable(example_files files.c)
target_link_libraries(example_files PRIVATE spectroface::io)

add_executable(example_camera camera.c)
target_link_libraries(example_camera PRIVATE spectroface::core)
