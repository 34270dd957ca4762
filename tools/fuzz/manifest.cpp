// The reader, with the validator, the planner, the rules and every renderer behind it. The first object is also the
// old side of a change to the rest.

#include "engine/analysis.h"
#include "fuzz.h"
#include "manifest/reader.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace preroll;
  Manifest manifest = parseManifest("fuzz.yaml", fuzz::asText(data, size));
  TargetChange change{.after = {.objects = manifest.objects}};
  if (manifest.objects.size() > 1 && size % 2 == 0) {
    change.before.objects = {manifest.objects.front()};
    change.after.objects.erase(change.after.objects.begin());
  }
  validate::CustomSchemas schemas;
  for (const Object& object : manifest.objects) schemas.addDefinition(object);
  config::Settings settings;
  settings.command = config::Command::plan;
  if (size % 5 == 0) settings.gates = {plan::Budget{75, true}, plan::Budget{4}, std::chrono::seconds(60)};
  if (size % 7 == 0) settings.plan.nodes = 2;
  settings.plan.server.version.minor = api::Version::oldestMinor + static_cast<int>(size / 2 % 8);
  // One input in seven leaves the applier to the objects' annotations.
  if (const std::size_t applier = size / 3 % 7; applier < 6)
    change.after.applier.name = static_cast<ApplierName>(applier);

  const cluster::Manifests manifests(change);
  const cluster::Surroundings surroundings(change.after, manifests, manifests.after);
  engine::Analysis analysis = engine::analyse(change, surroundings, settings, schemas, {});
  append(analysis.diagnostics, std::move(manifest.diagnostics));
  const report::Report result{.command = report::Command::plan,
                              .diagnostics = std::move(analysis.diagnostics),
                              .plans = std::move(analysis.plans),
                              .changes = std::move(analysis.changes)};
  report::render(result, static_cast<report::Format>(size % 7), {});
  return 0;
}
