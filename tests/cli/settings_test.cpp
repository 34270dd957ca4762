// A flag or a key of the configuration takes effect, or the user is told why not.

#include "config/options.h"
#include "harness/repository.h"

using namespace preroll;
using namespace preroll::testing;

namespace {

/// A rollout of two pods, so that a gate of three fails it.
struct GatedChange : Repository {
  GatedChange() {
    write("old.yaml", deployment("web"));
    write("new.yaml", deployment("web", "app:2"));
  }

  Outcome plan(const std::string& flags = "") const {
    const Outcome outcome = attempt("preroll plan new.yaml --from old.yaml " + flags);
    UNSCOPED_INFO(flags << '\n' << outcome.out << outcome.err);
    return outcome;
  }

  Outcome planWith(std::string_view configuration) const {
    write(".preroll.yaml", configuration);
    UNSCOPED_INFO(configuration);
    return plan();
  }
};

bool brokeGate(const Outcome& outcome) { return outcome.status == 1 && contains(outcome.out, "[broken-gate]"); }

bool refusedWith(const Outcome& outcome, std::string_view words) {
  return outcome.status == 2 && contains(outcome.err, words);
}

}  // namespace

TEST_CASE("no flag that lacks its value swallows the next one") {
  const GatedChange change;
  for (const config::Option& option : config::allOptions()) {
    const std::string flag = "--" + std::string(option.flag);
    const Outcome empty = change.plan(flag + "= --min-available=3");
    if (!option.needsValue()) {
      CHECK(refusedWith(empty, flag + " needs a value"));
      continue;
    }
    CHECK((brokeGate(empty) || refusedWith(empty, flag + ": ")));
    CHECK(empty.err == change.plan(flag + " '' --min-available=3").err);
    CHECK(refusedWith(change.plan(flag + " --min-available 3"), flag + " needs a value before --min-available"));
    CHECK(refusedWith(change.plan(flag + "='a=b --min-available=3'"), "holds the flag --min-available"));
  }
  CHECK(brokeGate(change.plan("--exclude= --min-available=3")));
  CHECK(refusedWith(change.plan("--exclude -- old.yaml"), "--exclude needs a value"));
  CHECK(refusedWith(change.plan("--exclude"), "--exclude needs a value"));
}

TEST_CASE("values and paths reach the program as they were typed") {
  const GatedChange change;
  CHECK(brokeGate(change.plan("--exclude=--verbose --exclude -draft --var 'A=-a --verbose' --min-available 3")));
  for (const char* name : {"[a,b]", "--exclude=", "lint"}) change.write(name, deployment("web"));
  CHECK(contains(change.attempt("preroll lint '[a,b]' lint -- --exclude=").out, "in 3 files"));
  CHECK(contains(change.attempt("preroll lint -- --exclude= '[a,b]'").out, "in 2 files"));
  change.program("kubectl", "echo \"$@\" >>arguments; cat old.yaml");
  for (const std::string flag : {"-n shop", "-nshop", "-n=shop"}) {
    const std::string arguments =
        change.shell(": >arguments; preroll plan new.yaml --live " + flag + " >/dev/null; cat arguments");
    CHECK((contains(arguments, "namespace=shop") || contains(arguments, " shop")));
  }
}

TEST_CASE("the last --config wins") {
  const GatedChange change;
  change.write("strict.yaml", "gates: {minAvailable: 3}\n");
  CHECK(brokeGate(change.plan("--config /dev/null --config strict.yaml")));
  CHECK(change.plan("--config strict.yaml --config /dev/null").status == 0);
}

TEST_CASE("two uses of one stream or file are refused") {
  const GatedChange change;
  CHECK(refusedWith(change.plan("--config - --from - --allow-empty"), "read only once"));
  CHECK(refusedWith(change.attempt("preroll lint - --config - --allow-empty"), "read only once"));
  CHECK(refusedWith(change.plan("--output json=report --output sarif=report"), "overwrite each other"));
}

TEST_CASE("a gate holds however its file was saved") {
  const GatedChange change;
  for (const char* text :
       {"---\n# Settings\n---\ngates: {minAvailable: 3}\n", "gates: {minAvailable: 3}\n---\n",
        "# Settings\rgates:\r  minAvailable: 3\r", "---\r---\rgates: {minAvailable: 3}", "~\n---\ngates: {maxPods: 1}",
        "\xEF\xBB\xBFgates:\r\n  minAvailable: 3\r\n", "# caf\xE9\ngates: {minAvailable: 3}\n...\n",
        R"({"gates": {"minAvailable": 3}})", "gates:\n  <<: {minAvailable: 3}\n"}) {
    CHECK(brokeGate(change.planWith(text)));
  }
  change.shell(R"(printf '\xEF\xBB\xBF#\rgates: {minAvailable: 3}\r\n' | iconv -f UTF-8 -t UTF-16LE >.preroll.yaml)");
  CHECK(brokeGate(change.plan()));
}

TEST_CASE("a configuration that would lose a setting is refused") {
  const GatedChange change;
  for (const auto& [text, words] : {
           std::pair{"nodes: 3\n---\n---\ngates: {minAvailable: 3}\n", ":4:1: the configuration is one document"},
           {"nodes: 3\r---\rgates: {minAvailable: 3}\r", ":3:1: the configuration is one document"},
           {"nodes: 3\n...\ngates: {minAvailable: 3}\n", "the document ends before this text"},

           {"gates: {minAvailable: 3}\ngates: {maxPods: 9}\n", ":2:1: this key is set twice"},
           {"variables: {Y: a, \"Y\": b}\n", "this key is set twice"},
           {"exclude: [caf\xE9]\n", "this value is not UTF-8"},
       }) {
    CHECK(refusedWith(change.planWith(text), words));
  }
}

TEST_CASE("a key without a value is named, and the rest holds") {
  const Outcome outcome =
      GatedChange().planWith("failOn:\nexclude:\n# - drafts\ngates: {minAvailable: 3, maxPods: }\n");
  CHECK(brokeGate(outcome));
  CHECK(contains(outcome.err, ":4:26: \"maxPods\" has no value"));
  CHECK(contains(outcome.err, ":1:1: \"failOn\" has no value"));
  CHECK(contains(outcome.err, ":2:1: \"exclude\" has no value"));
}

TEST_CASE("the names and values of variables stay as they are spelled") {
  const GatedChange change;
  change.write("new.yaml", deployment("web", "app:${Y}-${ON}-${NULL}"));
  CHECK(contains(change.planWith("variables: {Y: 1.10, ON: yes, NULL: 0x1F}\n").out, "app:1.10-yes-0x1F"));
}

TEST_CASE("a configuration that is not read is named") {
  const GatedChange change;
  change.write("team/.preroll.yaml", "gates: {minAvailable: 3}\n");
  CHECK(contains(change.plan("team").err, "team/.preroll.yaml was not read"));
  change.write(".preroll.yml", "gates: {minAvailable: 3}\n");
  CHECK(refusedWith(change.plan(), "rename it to .preroll.yaml"));
  CHECK(brokeGate(change.plan("--config .preroll.yml")));
  CHECK(contains(change.planWith("nodes: 3\n").err, ".preroll.yml was not read"));
  CHECK(change.attempt("rm .preroll.yml && preroll lint .").err.empty());
  change.shell("ln -sf absent.yaml .preroll.yaml");
  CHECK(refusedWith(change.plan(), "cannot read .preroll.yaml"));
}

TEST_CASE("the help and the manual name every option") {
  const std::string help = runPreroll({"plan", "--help"}, "/").out;
  const std::string manual = readText(projectPath("docs/usage.md"));
  for (const config::Option& option : config::allOptions()) {
    INFO(option.flag);
    CHECK(contains(help, "--" + std::string(option.flag)));
    CHECK(contains(manual, "--" + std::string(option.flag)));
  }
}
