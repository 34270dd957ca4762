cmake_minimum_required(VERSION 3.22)
project(preroll VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Tells whether Kubernetes will accept a change, and what it will do to running pods")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

option(PREROLL_TESTS "Build the tests" OFF)
set(PREROLL_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(PREROLL_SANITIZE)
  add_compile_options(-fsanitize=${PREROLL_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${PREROLL_SANITIZE})
endif()

include(cmake/dependencies.cmake)
add_subdirectory(src)
include(cmake/packaging.cmake OPTIONAL)

if(PREROLL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
