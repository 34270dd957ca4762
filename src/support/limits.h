#pragma once

#include <cstddef>
#include <cstdint>

/// Input past one of these is refused with a message that names it. docs/limits.md lists them for users.
namespace preroll::limits {

inline constexpr std::size_t fileBytes = std::size_t{128} << 20;
inline constexpr std::size_t fileWideBytes = 16'000'000;  ///< Outside ASCII, which are slow to decode.
inline constexpr std::size_t fileItems = 8'000'000;       ///< As countItems counts them.
inline constexpr std::size_t fileDocuments = 500'000;
inline constexpr std::size_t documentBytes = std::size_t{64} << 20;
inline constexpr std::size_t documentItems = 3'000'000;  ///< The same; for JSON, values.
inline constexpr std::size_t tagDirectives = 100;
inline constexpr std::size_t nestingDepth = 200;
inline constexpr std::size_t aliasedValues = 1'000'000;  ///< Values that aliases may add to one file.
inline constexpr std::size_t aliasedValuesPerByte = 50;  ///< More than kubectl takes; many small bombs stay small.
inline constexpr std::size_t configurationBytes = std::size_t{1} << 20;
inline constexpr std::size_t findingsPerFile = 1'000;  ///< About its text, before any object is looked at.
inline constexpr std::size_t findingsPerObject = 200;
inline constexpr std::size_t chartsInRelease = 500;                     ///< A dependency that is packaged counts twice.
inline constexpr std::size_t targetDepth = 16;                          ///< Of targets that lead to targets.
inline constexpr std::size_t followedTargets = 10'000;                  ///< On one side of a run.
inline constexpr std::size_t generatedApplications = 2'000;             ///< By one generator of an ApplicationSet.
inline constexpr std::size_t substitutedBytes = std::size_t{16} << 20;  ///< Of an object with its variables filled in.
inline constexpr std::int64_t nodes = 100'000;
inline constexpr std::size_t scenarioSteps = 1'000;
inline constexpr std::size_t variableDepth = 20;  ///< Of a policy's variables that read variables.
// Of CEL. These five are the server's own.
inline constexpr std::size_t expressionCharacters = 100'000;
inline constexpr std::size_t expressionDepth = 250;
inline constexpr std::size_t costPerExpression = 1'000'000;
inline constexpr std::size_t costPerObject = 10'000'000;  ///< Under its CRD's rules, or under one binding of a policy.
inline constexpr std::size_t messageBytes = std::size_t{5} << 10;  ///< Of a rule or a policy.
/// Of a name that a finding repeats. The longest that most kinds allow is 253.
inline constexpr std::size_t nameBytes = 500;

}  // namespace preroll::limits
