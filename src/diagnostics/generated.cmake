# Turns rules/*.yaml into the enumeration RuleId and the table behind allRules(), both in order of id.
file(GLOB rule_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rule_files})
list(TRANSFORM rule_files REPLACE ".*/([^/]+)\\.yaml$" "\\1" OUTPUT_VARIABLE rule_ids)
list(SORT rule_ids)
list(LENGTH rule_ids rule_count)

set(rule_enumerators "")
set(rule_rows "")
foreach(id IN LISTS rule_ids)
  file(READ ${PROJECT_SOURCE_DIR}/rules/${id}.yaml text)
  if(NOT text MATCHES "^id: ${id}\nseverity: (error|warning|note)\n")
    message(FATAL_ERROR "rules/${id}.yaml must start with the lines 'id: ${id}' and 'severity: error|warning|note'")
  endif()
  set(severity ${CMAKE_MATCH_1})
  set(enumerator ${id})
  while(enumerator MATCHES "-(.)")
    string(TOUPPER ${CMAKE_MATCH_1} capital)
    string(REPLACE ${CMAKE_MATCH_0} ${capital} enumerator ${enumerator})
  endwhile()
  string(APPEND rule_enumerators "  ${enumerator},\n")
  string(APPEND rule_rows "{RuleId::${enumerator}, \"${id}\", Severity::${severity},  R\"rule(${text})rule\"},\n")
endforeach()

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(CONFIGURE OUTPUT ${generated}/diagnostics/rule_id.h @ONLY CONTENT [[
#pragma once

namespace preroll {

enum class RuleId : unsigned char {
@rule_enumerators@};

inline constexpr unsigned ruleCount = @rule_count@;

}  // namespace preroll
]])
file(CONFIGURE OUTPUT ${generated}/diagnostics/rule_table.inc @ONLY CONTENT "@rule_rows@")
target_include_directories(preroll_diagnostics PUBLIC ${generated})
