# The programs that refit the shipped constants. They are built with the tests, or by name.

function(spf_fitting_tool name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}.c ${name}/*.c)
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE ${SPF_INCLUDES})
  target_link_libraries(${name} PRIVATE spectroface_io_static ${ARGN} m)
  if(NOT SPF_TESTS)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS trials/*.c)
add_library(spf_trials STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(spf_trials PUBLIC ${SPF_INCLUDES} ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(spf_trials PUBLIC spectroface_io_static spf_synth m)

spf_fitting_tool(fit_align lapacke)
spf_fitting_tool(fit_classifier spf_synth)
spf_fitting_tool(fit_elastic spf_trials)
spf_fitting_tool(fit_network)
spf_fitting_tool(stranger_rates spf_trials)
