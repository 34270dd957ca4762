// `format.dns1123Label().validate(text)` and its kin. The complaints are in preroll's words.

#include <utility>

#include "cel/library/library.h"
#include "formats/names.h"
#include "formats/strings.h"
#include "support/format.h"

namespace preroll::cel {
namespace {

struct NamedFormat {
  std::string_view function;
  const formats::Format* format = nullptr;  ///< Null for a format of a CRD's schema.

  constexpr std::string_view name() const { return function.substr(function.find('.') + 1); }
};

constexpr NamedFormat namedFormats[] = {{"format.dns1123Label", &formats::dnsLabel},
                                        {"format.dns1123LabelPrefix", &formats::dnsLabel},
                                        {"format.dns1123Subdomain", &formats::subdomain},
                                        {"format.dns1123SubdomainPrefix", &formats::subdomain},
                                        {"format.dns1035Label", &formats::letterFirstLabel},
                                        {"format.dns1035LabelPrefix", &formats::letterFirstLabel},
                                        {"format.qualifiedName", &formats::qualifiedName},
                                        {"format.labelValue", &formats::labelValue},
                                        {"format.uri"},
                                        {"format.uuid"},
                                        {"format.byte"},
                                        {"format.date"},
                                        {"format.datetime"}};

Value formatNamed(const Call& call) {
  const bool exists = std::ranges::count(namedFormats, call.text(0), &NamedFormat::name) > 0;
  return exists ? call.evaluation.optional(Value::ofText(Kind::format, call.text(0))) : Value::ofOptional(nullptr);
}

Value validateText(const Call& call) {
  const NamedFormat& named = *std::ranges::find(namedFormats, call.text(0), &NamedFormat::name);
  std::string text(call.text(1));
  call.evaluation.chargeText(text.size());
  // The server lets a prefix end in a dash by putting a letter in the place of its last two characters.
  if (named.name().ends_with("Prefix") && text.size() > 1 && text.ends_with('-')) text.replace(text.size() - 2, 2, "a");
  using formats::Match;
  const Match match = named.format == nullptr    ? formats::matchFormat(text, named.name())
                      : named.format->fits(text) ? Match::yes
                                                 : Match::no;
  if (match != Match::no)
    return match == Match::yes ? Value::ofOptional(nullptr)
                               : Value::unknown("a value in a rare spelling of its format");
  const Value complaint =
      call.evaluation.string(named.format != nullptr ? fmt::format("not {}: {}", named.format->noun, named.format->help)
                                                     : fmt::format("not in the format {}", named.name()));
  return call.evaluation.optional(call.evaluation.list({&complaint, 1}));
}

template <std::size_t... index>
void declareEach(Declarations& declare, std::index_sequence<index...> /*indexes*/) {
  (declare.global(namedFormats[index].function, {},
                  [](const Call&) { return Value::ofText(Kind::format, namedFormats[index].name()); }),
   ...);
}

}  // namespace

void declareNamedFormats(Declarations declare) {
  declareEach(declare, std::make_index_sequence<std::size(namedFormats)>());
  declare.global("format.named", {Kind::string}, formatNamed);
  declare.member("validate", {Kind::format, Kind::string}, validateText);
}

}  // namespace preroll::cel
