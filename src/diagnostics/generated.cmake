# Compiles rules/*.yaml into the table behind allRules().
file(GLOB rule_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rule_files})
list(TRANSFORM rule_files REPLACE ".*/([^/]+)\\.yaml$" "\\1" OUTPUT_VARIABLE rule_ids)
list(SORT rule_ids)

set(rule_rows "")
foreach(id IN LISTS rule_ids)
  file(READ ${PROJECT_SOURCE_DIR}/rules/${id}.yaml text)
  if(NOT text MATCHES "^id: ${id}\nseverity: (error|warning|note)\n")
    message(FATAL_ERROR "rules/${id}.yaml must start with the lines 'id: ${id}' and 'severity: error|warning|note'")
  endif()
  set(severity ${CMAKE_MATCH_1})
  set(on true)
  if(text MATCHES "\nonByDefault: false\n")
    set(on false)
  endif()
  string(APPEND rule_rows "{\"${id}\", Severity::${severity}, ${on}, R\"rule(${text})rule\"},\n")
endforeach()

file(CONFIGURE OUTPUT rule_table.cpp @ONLY CONTENT [[
#include "diagnostics/catalogue.h"

std::span<const preroll::Rule> preroll::allRules() {
  static constexpr Rule rules[] = {
@rule_rows@  };
  return rules;
}
]])
target_sources(preroll_diagnostics PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/rule_table.cpp)
