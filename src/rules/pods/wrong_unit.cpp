#include "rules/pod_spec.h"
#include "rules/rule.h"

namespace preroll::rules {
namespace {

constexpr double mebibyte = 1 << 20;
/// More cores than all but the rarest machines have.
constexpr double tooManyCores = 250;

double amountOf(const Field& field) { return api::Quantity::of(field).value_or(api::Quantity()).approximately(); }

/// The amount as it was typed, without its unit.
std::string_view numberOf(const Field& written) {
  const std::string_view text = written.node()->text();
  return text.substr(0, text.find_last_of("0123456789") + 1);
}

void checkBytes(const Field& field, std::string_view effect, Warnings& warnings) {
  const double bytes = amountOf(field);
  // One byte is a common way to ask for next to nothing.
  if (bytes <= 0 || bytes >= mebibyte || bytes == 1) return;
  const std::string_view text = field.node()->text();
  if (!text.ends_with('m') && !isDigit(text.back())) return;
  warnings.report(RuleId::wrongUnit, field,
                  fmt::format("{} is {} bytes{}, so {}", text, bytes,
                              text.ends_with('m') ? ", since m means a thousandth" : "", effect),
                  fmt::format("write {0}Mi or {0}Gi, whichever is meant", numberOf(field)));
}

void checkResources(const Field& resources, Warnings& warnings) {
  const Field limits = resources["limits"];
  const Field requests = resources["requests"];
  checkBytes(limits["memory"], "no container can start within it", warnings);
  checkBytes(limits["ephemeral-storage"], "the pod is evicted once it writes anything", warnings);
  for (const std::string_view resource : {"memory", "ephemeral-storage"})
    checkBytes(requests[resource], "the scheduler sets no room aside, and the pod is among the first evicted",
               warnings);

  const Field cpu = requests["cpu"] ? requests["cpu"] : limits["cpu"];
  if (amountOf(cpu) < tooManyCores) return;
  warnings.report(
      RuleId::wrongUnit, cpu,
      fmt::format("{} asks for {} whole cores, so the pod finds no node", cpu.node()->text(), amountOf(cpu)),
      fmt::format("write {}m for thousandths of a core", numberOf(cpu)));
}

}  // namespace

void wrongUnit(const Workload& workload, const Context& /*context*/, Warnings& warnings) {
  // The manifest, since the server respells amounts.
  const Node* written = api::podTemplateOf(*workload.entry->manifest);
  if (written == nullptr) return;
  const Field pod = Field(*written)["spec"];
  checkResources(pod["resources"], warnings);
  forEachContainer(pod, [&](const Field& container) { checkResources(container["resources"], warnings); });
  for (const Field volume : pod["volumes"].items()) {
    // A few thousand bytes may be meant here.
    const Field size = volume["emptyDir"]["sizeLimit"];
    if (size.string().ends_with('m')) checkBytes(size, "the volume has room for next to nothing", warnings);
  }
}

}  // namespace preroll::rules
