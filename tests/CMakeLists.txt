# Each folder here is one Catch2 program, which tests the src folder of the same name.
find_package(Catch2 REQUIRED)
add_compile_options(-O0) # tests take longer to optimise than to run

file(GLOB harness CONFIGURE_DEPENDS harness/*.cpp)
add_library(test_harness STATIC ${harness})
target_include_directories(test_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_property(SOURCE harness/harness.cpp PROPERTY COMPILE_DEFINITIONS
             PREROLL_ROOT="${PROJECT_SOURCE_DIR}" PREROLL_BINARY="$<TARGET_FILE:preroll>")
target_link_libraries(test_harness PUBLIC preroll_manifest Catch2::Catch2)
preroll_precompile(test_harness test_harness)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources AND TARGET preroll_${folder})
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE test_harness preroll_cli)
    preroll_precompile(${folder}_tests test_harness)
    preroll_unite(${folder}_tests)
    add_test(NAME ${folder} COMMAND ${folder}_tests "~[renderers]~[.]")
  endif()
endforeach()

# Debian has neither program, so a machine without them reports these tests as skipped.
foreach(folder appliers cli rules targets)
  add_test(NAME ${folder}_renderers
           COMMAND sh -c "command -v helm && command -v kustomize || exit 77; \"$0\" '[renderers]'"
                   $<TARGET_FILE:${folder}_tests>)
  if(NOT DEFINED ENV{CI})
    set_tests_properties(${folder}_renderers PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endforeach()
