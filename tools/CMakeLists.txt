# The programs that refit the shipped constants. They are built with the tests, or by name.

add_executable(fit_align fit_align.c)
target_include_directories(fit_align PRIVATE ${SPF_INCLUDES})
target_link_libraries(fit_align PRIVATE spectroface_io_static lapacke m)
if(NOT SPF_TESTS)
  set_target_properties(fit_align PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

file(GLOB sources CONFIGURE_DEPENDS fit_elastic/*.c)
add_executable(fit_elastic ${sources})
target_include_directories(fit_elastic PRIVATE ${SPF_INCLUDES})
target_link_libraries(fit_elastic PRIVATE spectroface_io_static spf_synth m)
if(NOT SPF_TESTS)
  set_target_properties(fit_elastic PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
