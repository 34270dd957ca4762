#pragma once

#include <string>
#include <string_view>

namespace preroll::report {

/// Users' text for a terminal or a log, on one line: control characters and bytes that are not UTF-8 become visible
/// escapes.
std::string printable(std::string_view text);

/// The text as it is, but for U+FFFD in place of each byte that is not UTF-8.
std::string validUtf8(std::string_view text);

/// Printable text for an XML attribute or element.
std::string xmlText(std::string_view text);

/// The same for HTML in a comment, where GitHub and GitLab would make links of some words.
std::string htmlText(std::string_view text);

/// Printable text that Markdown shows as it is, also in a table's cell.
std::string markdownText(std::string_view text);

}  // namespace preroll::report
