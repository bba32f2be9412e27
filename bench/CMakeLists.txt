# The benchmark, and the one test that needs OpenCV. Nothing here is linked into the product.

enable_language(CXX)
find_path(OPENCV_INCLUDE opencv2/face.hpp PATH_SUFFIXES opencv4 REQUIRED)
add_library(spf_peer STATIC peer.cpp)
target_include_directories(spf_peer SYSTEM PRIVATE ${OPENCV_INCLUDE})
target_include_directories(spf_peer PRIVATE ${SPF_INCLUDES})
target_compile_definitions(spf_peer PRIVATE SPF_CASCADE="${SPF_CASCADE}")
# The C compiler links, and the two compilers' sanitizers may differ.
target_compile_options(spf_peer PRIVATE -fno-sanitize=all)
target_link_libraries(spf_peer PRIVATE opencv_core opencv_imgproc opencv_imgcodecs opencv_objdetect
                                       opencv_face stdc++ ${CMAKE_DL_LIBS})

file(GLOB sources CONFIGURE_DEPENDS *.c sections/*.c)
list(FILTER sources EXCLUDE REGEX "/test_[^/]*$|_vector.c$")
add_executable(spectroface-bench ${sources})
target_include_directories(spectroface-bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(spectroface-bench PRIVATE _GNU_SOURCE
                           SPF_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           SPF_BINARY_DIR="${PROJECT_BINARY_DIR}"
                           SPF_PROGRAM="$<TARGET_FILE:spectroface_program>"
                           SPF_COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
target_link_libraries(spectroface-bench PRIVATE spf_peer spf_synth spectroface_io_static
                                                PkgConfig::IO)
set_target_properties(spectroface-bench PROPERTIES LINKER_LANGUAGE C)
add_dependencies(spectroface-bench spectroface_program)

if(TARGET spf_python)
  add_library(spf_bench_loop MODULE python/loop.c)
  target_include_directories(spf_bench_loop PRIVATE ${SPF_INCLUDES})
  target_link_libraries(spf_bench_loop PRIVATE spf_python)
  add_dependencies(spectroface-bench spf_bench_loop python_package)
endif()

foreach(target ${SPF_TARGETS})
  add_library(spf_peak_${target} OBJECT peak_vector.c)
  target_include_directories(spf_peak_${target} PRIVATE ${SPF_INCLUDES})
  target_compile_options(spf_peak_${target} PRIVATE
                         $<TARGET_PROPERTY:spf_kernels_${target},COMPILE_OPTIONS>)
  target_link_libraries(spectroface-bench PRIVATE spf_peak_${target})
endforeach()

if(SPF_TESTS)
  add_executable(detect_opencv test_cascade.c)
  target_include_directories(detect_opencv PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(detect_opencv PRIVATE spf_peer spf_test_support)
  set_target_properties(detect_opencv PROPERTIES LINKER_LANGUAGE C)
  add_test(NAME detect_opencv COMMAND detect_opencv)
endif()
