#pragma once

#include <optional>
#include <string_view>

#include "formats/network.h"
#include "validate/server/checker.h"

namespace preroll::validate::server {

using formats::Network;

// These give the parsed value if the server accepts it.
std::optional<Network> checkAddress(Checker& check, const Field& field);
/// Also refuses addresses that cannot be reached from another machine.
std::optional<Network> checkRoutableAddress(Checker& check, const Field& field);
/// `text` is the field's value, or a part of it.
std::optional<Network> checkAddressRange(Checker& check, const Field& field, std::string_view text);

/// A list of at most one IPv4 and one IPv6 range.
void checkRangePerFamily(Checker& check, const Field& ranges);

bool checkPortNumber(Checker& check, const Field& port, Presence presence);
bool checkPortNumberOrName(Checker& check, const Field& port, Presence presence);
bool checkProtocol(Checker& check, const Field& protocol, Presence presence = Presence::optional);

}  // namespace preroll::validate::server
