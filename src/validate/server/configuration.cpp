#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include "support/base64.h"
#include "support/format.h"
#include "support/text.h"
#include "validate/server/kinds.h"

namespace preroll::validate::server {
namespace {

bool isJsonObject(std::string_view text) {
  text = trimmed(text);
  rapidjson::MemoryStream stream(text.data(), text.size());
  rapidjson::BaseReaderHandler<> ignore;
  return text == "null" || (text.starts_with('{') &&
                            !rapidjson::Reader().Parse<rapidjson::kParseIterativeFlag>(stream, ignore).IsError());
}

enum class SharedKeys { refused, plainWins };

/// The keys and the total size of a map of plain text and a map of base64.
void checkData(Checker& check, const Field& plain, const Field& encoded, SharedKeys shared) {
  constexpr std::size_t mostBytes = std::size_t{1} << 20;
  EntryIndex plainKeys;
  std::size_t bytes = 0;
  for (const Node& entry : plain.members()) {
    if (!check.isSent(entry)) continue;
    check.key(entry, formats::dataKey);
    if (encoded) plainKeys.add({entry.key()}, entry);
    bytes += entry.text().size();
  }
  for (const Field entry : encoded.members()) {
    if (!check.isSent(entry)) continue;
    const Node* twin = plainKeys.find({entry.key()});
    if (twin == nullptr) {
      check.key(entry, formats::dataKey);
      bytes += decodeBase64(entry.string()).value_or("").size();
    } else if (shared == SharedKeys::refused) {
      check.report(RuleId::duplicateEntry, *twin, fmt::format("the key {} is in binaryData too", quote(entry.key())),
                   "keep it in one of the two", Aim::key);
    }
  }
  if (bytes > mostBytes) {
    check.report(RuleId::outOfRange, plain ? plain : encoded,
                 fmt::format("the data holds {} bytes, and the most is {}", bytes, mostBytes),
                 "split it over several objects, or mount it from a volume");
  }
}

/// `stringData` takes the place of `data`.
Field secretEntry(const Checker& check, std::string_view key) {
  const Field plain = check.object()["stringData"][key];
  return check.isSent(plain) ? plain : check.object()["data"][key];
}

bool requireEntry(Checker& check, std::string_view key, bool mayBeEmpty = true) {
  const Object& secret = check.object();
  const Field entry = secretEntry(check, key);
  if (mayBeEmpty ? check.isSent(entry) : isFilled(entry)) return true;
  if (check.isSuspect(secret["stringData"]) || check.isSuspect(secret["data"])) return false;
  return check.report(RuleId::missingField, entry,
                      fmt::format("a Secret of type {} needs a value for {}", secret["type"].string(), quote(key)),
                      "add it under data or stringData, or use type Opaque");
}

void checkRegistryCredentials(Checker& check, std::string_view key) {
  if (!requireEntry(check, key)) return;
  const Field entry = secretEntry(check, key);
  const bool isPlain = check.isSent(check.object()["stringData"][key]);
  if (isPlain ? isJsonObject(entry.string()) : isJsonObject(decodeBase64(entry.string()).value_or(""))) return;
  check.report(RuleId::invalidValue, entry, fmt::format("{} does not hold a JSON object", key),
               "generate it with kubectl create secret docker-registry --dry-run=client -o yaml", Aim::key,
               entry.string());
}

}  // namespace

void checkConfigMap(Checker& check) {
  checkData(check, check.object()["data"], check.object()["binaryData"], SharedKeys::refused);
}

void checkSecret(Checker& check) {
  const Object& secret = check.object();
  checkData(check, secret["stringData"], secret["data"], SharedKeys::plainWins);
  const std::string_view type = secret["type"].string();
  if (type == "kubernetes.io/tls") {
    if (requireEntry(check, "tls.crt")) requireEntry(check, "tls.key");
  } else if (type == "kubernetes.io/dockerconfigjson") {
    checkRegistryCredentials(check, ".dockerconfigjson");
  } else if (type == "kubernetes.io/dockercfg") {
    checkRegistryCredentials(check, ".dockercfg");
  } else if (type == "kubernetes.io/basic-auth") {
    if (!check.isSent(secretEntry(check, "username"))) requireEntry(check, "password");
  } else if (type == "kubernetes.io/ssh-auth") {
    requireEntry(check, "ssh-privatekey", false);
  } else if (type == "kubernetes.io/service-account-token") {
    check.require(secret["metadata"]["annotations"]["kubernetes.io/service-account.name"],
                  "add this annotation, naming the token's ServiceAccount");
  }
}

}  // namespace preroll::validate::server
