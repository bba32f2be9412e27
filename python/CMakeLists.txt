# The Python package. Its compiled parts are the two libraries as one file, and the program; it
# holds no extension module, so one wheel suits every version of Python.

set(package ${CMAKE_CURRENT_BINARY_DIR}/spectroface)
file(MAKE_DIRECTORY ${package}/native)

add_library(spf_python SHARED $<TARGET_OBJECTS:spf_io> $<TARGET_OBJECTS:spf_core>
                              ${SPF_KERNEL_OBJECTS})
target_link_libraries(spf_python PRIVATE spectroface_io_static)
target_link_options(spf_python PRIVATE
                    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(spf_python PROPERTIES OUTPUT_NAME spectroface_python
                                            LIBRARY_OUTPUT_DIRECTORY ${package}/native)

if(SKBUILD)
  find_package(Python REQUIRED COMPONENTS Interpreter)
else()
  set(Python_EXECUTABLE ${PROJECT_BINARY_DIR}/venv/bin/python)
endif()
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h)
add_custom_command(OUTPUT ${package}/_ffi.py DEPENDS declare.py ${headers}
                   COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/declare.py
                           ${CMAKE_C_COMPILER} ${PROJECT_SOURCE_DIR}/include ${package}/_ffi.py)
add_custom_target(python_package ALL DEPENDS ${package}/_ffi.py spf_python spectroface_program)

if(SKBUILD)
  include(${PROJECT_SOURCE_DIR}/cmake/wheel.cmake)
  return()
endif()

# In the build folder the package is made of links, for PYTHONPATH=build/python.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} _*.py spectroface/*.py)
foreach(source ${sources})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${source} ${CMAKE_CURRENT_BINARY_DIR}/${source}
       SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_BINARY_DIR}/spectroface ${package}/native/spectroface SYMBOLIC)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/models ${package}/native/models SYMBOLIC)

if(SPF_TESTS)
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -B -m pytest -q tests/python
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(python PROPERTIES ENVIRONMENT
                       "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};SPECTROFACE_BUILD=${PROJECT_BINARY_DIR}")
endif()
