#include "cluster/pod_groups.h"

#include <random>

#include "api/selector.h"
#include "harness/catch.h"
#include "manifest/reader.h"
#include "support/format.h"

namespace preroll::cluster {
namespace {

std::string randomLabels(std::mt19937& random, unsigned oneIn) {
  std::string labels;
  for (const char key : {'a', 'b', 'c', 'd'}) {
    if (random() % oneIn == 0) labels += fmt::format("{}: v{}, ", key, random() % 3);
  }
  return "{" + labels + "}";
}

std::string randomExpressions(std::mt19937& random) {
  std::string expressions;
  for (auto count = random() % 3; count > 0; --count) {
    const char key = "abcd"[random() % 4];
    const bool negated = random() % 2 == 0;
    if (random() % 2 == 0) {
      expressions += fmt::format("{{key: {}, operator: {}}}, ", key, negated ? "DoesNotExist" : "Exists");
    } else {
      const auto value = random() % 3;
      expressions +=
          fmt::format("{{key: {}, operator: {}, values: [v{}, v1]}}, ", key, negated ? "NotIn" : "In", value);
    }
  }
  return "[" + expressions + "]";
}

/// Pod templates and selectors, spread over two namespaces.
struct World {
  Manifest templates;
  Manifest selectors;
  std::vector<Workload> workloads;
  std::vector<Query> queries;
  PodGroups groups;

  World(std::string templateText, std::string selectorText)
      : templates(parseDocuments("pods", std::move(templateText))),
        selectors(parseDocuments("selectors", std::move(selectorText))) {
    for (const Node* pod : templates.documents)
      workloads.push_back({.place = {workloads.size() % 2}, .podTemplate = pod});
    for (const Node* selector : selectors.documents) queries.emplace_back(Place{queries.size() % 2}, *selector);
    std::vector<std::vector<Label>> labels;
    labels.reserve(workloads.size());
    for (const Workload& workload : workloads) labels.push_back(sortedLabels(workload.labels()));
    groups.index(workloads, std::move(labels));
    groups.select(queries, Reach::ns);
  }
};

}  // namespace

TEST_CASE("the index selects what trying every pair would") {
  for (unsigned seed = 0; seed < 10; ++seed) {
    std::mt19937 random(seed);
    std::string templates;
    std::string selectors;
    for (int count = 0; count < 60; ++count) {
      templates += fmt::format("---\nmetadata: {{labels: {}}}\n", randomLabels(random, 2));
      selectors += fmt::format("---\nmatchLabels: {}\n", randomLabels(random, 4));
      selectors += fmt::format("matchExpressions: {}\n", randomExpressions(random));
    }
    World world(templates, selectors);
    REQUIRE(world.queries.size() == 60);
    for (const Query& query : world.queries) {
      std::vector<Workload*> expected;
      for (Workload& workload : world.workloads) {
        if (workload.place.ns == query.place.ns && api::selects(*query.selector, workload.labels())) {
          expected.push_back(&workload);
        }
      }
      INFO("seed " << seed << ": " << toJson(*query.selector));
      CHECK(query.result->members == expected);
    }
  }
}

TEST_CASE("equal selectors share a group, and too many that no index serves are left unsearched") {
  std::string selectors = "matchLabels: {a: x, b: z}\n---\nmatchLabels: {}\n---\nmatchLabels: {b: z, a: x}\n";
  for (int count = 0; count < 200; ++count) {
    selectors += fmt::format("---\nmatchExpressions: [{{key: k{}, operator: DoesNotExist}}]\n", count);
  }
  const World world("metadata: {labels: {a: x, b: z}}\n", selectors);
  CHECK(world.queries[0].result == world.queries[2].result);
  CHECK(world.queries[4].result->members.size() == 1);
  CHECK(!world.queries.back().result->searched);
}

}  // namespace preroll::cluster
