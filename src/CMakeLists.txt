# A folder is a library, and may use only the folders and dependencies that it lists here.
# A folder that compiles data in says how in its generated.cmake.
function(preroll_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;NEEDS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM arg_USES PREPEND preroll_)
  list(TRANSFORM arg_NEEDS PREPEND deps::)
  add_library(preroll_${name} STATIC ${sources})
  set_target_properties(preroll_${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(preroll_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(preroll_${name} PUBLIC ${arg_USES} ${arg_NEEDS})
  if(NOT name STREQUAL "model") # it lacks fmt's definitions, which the precompiled headers are built with
    preroll_precompile(preroll_${name} preroll_support)
  endif()
  include(${name}/generated.cmake OPTIONAL)
endfunction()

preroll_folder(support NEEDS fmt)
preroll_folder(diagnostics USES support NEEDS yaml-cpp)
preroll_folder(manifest USES diagnostics NEEDS libyaml rapidjson)
preroll_folder(sources USES manifest NEEDS re2)
preroll_folder(api USES manifest)
preroll_folder(validate USES api NEEDS re2)
preroll_folder(model)
preroll_folder(plan USES model validate)
preroll_folder(rules USES plan)
preroll_folder(report USES plan NEEDS rapidjson)
preroll_folder(cli USES sources rules report NEEDS cli11 yaml-cpp)
target_link_libraries(preroll_support PUBLIC Threads::Threads)
target_compile_definitions(preroll_cli PRIVATE PREROLL_VERSION="${PROJECT_VERSION}")

add_executable(preroll cli/main.cpp)
target_link_libraries(preroll PRIVATE preroll_cli)
target_link_options(preroll PRIVATE ${preroll_link_options})
set_target_properties(preroll PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# RapidJSON 1.1 adds an offset to a null pointer to see whether its stack must grow.
if(PREROLL_SANITIZE MATCHES "undefined")
  set_source_files_properties(manifest/json_parser.cpp manifest/node.cpp report/json_writer.cpp
                              validate/server/configuration.cpp
                              PROPERTIES COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
endif()
