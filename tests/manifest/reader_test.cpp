#include "manifest/reader.h"

#include "harness/catch.h"
#include "harness/harness.h"
#include "manifest/findings.h"

using namespace preroll;

namespace {

const std::string configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: web\n";

std::string asJson(const std::string& text) {
  const Manifest manifest = parseDocuments("in.yaml", text);
  std::string json;
  for (const Node* document : manifest.documents) json += toJson(*document);
  return json;
}

/// "rule line:column" for each finding.
std::string findingsIn(const std::string& text) {
  std::string list;
  for (const Diagnostic& finding : parseManifest("in.yaml", text).diagnostics) {
    const Position at = finding.location.position;
    list += (list.empty() ? "" : ", ") + std::string(name(finding.rule)) + ' ' + std::to_string(at.line) + ':' +
            std::to_string(at.column);
  }
  return list;
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string result;
  for (std::size_t i = 0; i < times; ++i) result += text;
  return result;
}

}  // namespace

TEST_CASE("scalars resolve as in YAML 1.1") {
  CHECK(asJson("[yes, Off, y, yEs, ~, NULL, '1', !!str 1, ! 2, !!int '3']") ==
        R"([true,false,true,"yEs",null,null,"1","1","2",3])");
  CHECK(asJson("[0644, 08, 0x1F, 0b11, 0o17, 1_000, +5, -7, 1e3, 3.0, 1.10, .5]") ==
        "[420,8,31,3,15,1000,5,-7,1000,3,1.1,0.5]");
  CHECK(asJson("[12:30, 1.2.3, 1e999, 0x, _1, 2031-02-03, <<, +, 1e]") ==
        R"(["12:30","1.2.3","1e999","0x","_1","2031-02-03","<<","+","1e"])");
  CHECK(asJson("[9223372036854775807, -9223372036854775808]") == "[9223372036854775807,-9223372036854775808]");
}

TEST_CASE("keys become the strings that kubectl sends") {
  CHECK(asJson("y: 1\n010: 2\n1.10: 3\n3.14159265358979: 4\n") == R"({"true":1,"8":2,"1.1":3,"3.1415927":4})");
}

TEST_CASE("merges and aliases are expanded in the order written") {
  CHECK(asJson("p: &p {a: p, b: p}\nq: {<<: *p, a: own}\n") == R"({"p":{"a":"p","b":"p"},"q":{"b":"p","a":"own"}})");
  CHECK(asJson("a: own\n<<: {a: merged}\n") == R"({"a":"merged"})");
  CHECK(asJson("<<: [{a: first}, {a: second}]\n") == R"({"a":"first"})");
  CHECK(asJson("!!merge <<: {a: b}\nc: {! <<: {d: e}}\nf: {!!str <<: g}\n") ==
        R"({"a":"b","c":{"d":"e"},"f":{"<<":"g"}})");
  CHECK(asJson("[&v one, &v two, *v]") == R"(["one","two","two"])");
}

TEST_CASE("encodings and line ends give the same tree") {
  CHECK(asJson("\xEF\xBB\xBFk: |\r\n  é\r\n") == "{\"k\":\"é\\n\"}");
  CHECK(asJson("k: |\n  é") == "{\"k\":\"é\\n\"}");
  CHECK(asJson(std::string("\xFF\xFEk\0:\0 \0\xE9\0\x3D\xD8\x00\xDE", 14)) == "{\"k\":\"é😀\"}");
  CHECK(asJson(std::string("\xFE\xFF\0k\0:\0 \0\xE9", 10)) == "{\"k\":\"é\"}");
  CHECK(asJson("k: caf\xE9!") == "{\"k\":\"caf\xEF\xBF\xBD!\"}");
}

TEST_CASE("values keep their place in the file") {
  const Manifest yaml = parseManifest("in.yaml", configMap + "---\n" + configMap + "data: {é: \"x y\", b: 2}\n");
  const Location inYaml = yaml.objects.at(1).locate(yaml.objects.at(1)["data"]["é"]);
  CHECK((inYaml.position == Position{10, 11}));
  CHECK(inYaml.excerpt.marked == "\"x y\"");
  CHECK((yaml.objects[1].locate(yaml.objects[1]["metadata"]["labels"]["app"]).position == Position{8, 1}));

  const Manifest json =
      parseManifest("in.json", "{\"apiVersion\": \"v\\\"1\",\n\t\"kind\": \"X\", \"n\": [null, 1e3]}");
  const Field number = json.objects.at(0)["n"].items()[1];
  CHECK((json.objects[0].locate(number).position == Position{2, 27}));
  CHECK(json.objects[0].locate(number).excerpt.marked == "1e3");
  CHECK(pathOf(*json.objects[0].root, number).text() == "n[1]");
}

TEST_CASE("a path is found wherever aliases and merges have put the value") {
  const Manifest manifest =
      parseDocuments("in.yaml", "a: &a {x: [1, {y1: 2}]}\nb: {z: {w: 1}, <<: *a}\nc: [[0], *a]\n");
  const Node& root = *manifest.documents.at(0);
  const auto leafOf = [](const Field& holder) { return Field(holder["x"].items()[1])["y1"]; };
  CHECK(pathOf(root, leafOf(Field(root)["a"])).text() == "a.x[1].y1");
  CHECK(pathOf(root, leafOf(Field(root)["b"])).text() == "b.x[1].y1");
  CHECK(pathOf(root, leafOf(Field(root)["c"].items()[1])).text() == "c[1].x[1].y1");
}

TEST_CASE("each mistake in the text gives one finding at its place") {
  CHECK(findingsIn(configMap + "data:\n\ta: b\n") == "syntax-error 6:1");
  CHECK(findingsIn(configMap + "data:\n  a: \"b\n  c: d\n") == "syntax-error 6:6");
  CHECK(findingsIn(configMap + "---\n" + configMap + "a: b: c\n---\n" + configMap + "a: [\n") ==
        "syntax-error 10:5, syntax-error 16:1");
  CHECK(findingsIn("apiVersion:\u00A0v1\nkind: Pod\n") == "syntax-error 1:12");
  CHECK(findingsIn(configMap + configMap) == "missing-separator 5:1");
  CHECK(findingsIn(configMap + "...\n" + configMap) == "ignored-text 6:1");
  CHECK(findingsIn(configMap + "data: {a: b, a: c}\n") == "duplicate-key 5:14");
  CHECK(findingsIn(configMap + "data: {a: caf\xE9}\n") == "invalid-encoding 5:14");
  CHECK(findingsIn("apiversion: v1\nkind: Pod\n") == "not-an-object 1:1");
}

TEST_CASE("input past a limit is refused") {
  CHECK(findingsIn("a: " + std::string(200'000, '[')) == "input-limit 1:203");
  CHECK(findingsIn("{\"a\":" + std::string(200'000, '[')) == "input-limit 1:205");
  const std::string deep = repeated("[", 150) + "*a" + repeated("]", 150);
  CHECK(findingsIn("a: &a " + repeated("[", 150) + repeated("]", 150) + "\nb: " + deep) == "input-limit 2:154");
  CHECK(findingsIn(std::string(8'000'001, ',')) == "input-limit 1:1");
  CHECK(findingsIn(repeated("---\na\n", 500'001)) == "input-limit 1:1");
  CHECK(findingsIn(configMap + "---\n" + repeated("- - - - - - - - - a\n", 300'001)) == "input-limit 6:1");
  CHECK(findingsIn(repeated("%TAG !a! b\r", 101)) == "input-limit 1:1");
  CHECK(findingsIn(configMap + "data: {a: " + repeated("x%TAG %TAG ", 101) + "}").empty());
  CHECK(findingsIn("a: &a [" + repeated("x,", 300) + "]\nb: [" + repeated("*a,", 300) + "]") == "input-limit 2:761");
  CHECK(findingsIn("a: " + repeated("\xE9", 16'000'001)) == "input-limit 1:1");
  CHECK(findingsIn("a: &a [*a]") == "syntax-error 1:8");
  const std::string longText = "a: &a " + std::string(1'000'000, 'x') + "\nb: [" + repeated("*a,", 1000) + "]";
  CHECK(contains(findingsIn(longText), "input-limit"));
}

TEST_CASE("the objects of a long stream keep their order, and its other documents are reported") {
  std::string text;
  for (int i = 0; i < 2500; ++i) {
    text += i % 1000 == 999 ? "a: b\n---\n"
                            : "{kind: A, apiVersion: v1, metadata: {name: n" + std::to_string(i) + "}}\n---\n";
  }
  const Manifest manifest = parseManifest("in.yaml", "#\n" + text);
  REQUIRE(manifest.objects.size() == 2498);
  CHECK(manifest.objects[1024].name == "n1025");
  CHECK(manifest.objects.back().name == "n2499");
  CHECK(findingsIn("#\n" + text) == "not-an-object 2000:1, not-an-object 4000:1");
}

TEST_CASE("a Secret's lines are never shown") {
  const std::string secret = "apiVersion: v1\nkind: Secret\nstringData:\n";
  for (const char* rest : {"  a: hunter2: x\n", "  a: x\n  a: hunter2\n"}) {
    CHECK(parseManifest("in.yaml", secret + rest).diagnostics.at(0).location.excerpt.empty());
  }
}

TEST_CASE("a part of a file reads as it would after blank lines") {
  for (const std::string text : {"a: 1\na: 2\n", "{\"a\": 1}\n\n{\"a\": 1, \"a\": 2}", "a: \xff\n",
                                 "apiVersion: v1\nkind: Secret\nstringData:\n  a: x\n  a: hunter2\n"}) {
    INFO(text);
    const Diagnostics part = parseManifest("in.yaml", text, 41).diagnostics;
    const Diagnostics whole = parseManifest("in.yaml", std::string(40, '\n') + text).diagnostics;
    REQUIRE(part.size() == whole.size());
    CHECK(part.at(0).message == whole.at(0).message);
    CHECK(part.at(0).location.position.line == whole.at(0).location.position.line);
    CHECK(part.at(0).location.excerpt.marked == whole.at(0).location.excerpt.marked);
  }
}

TEST_CASE("an error settles its field, and a variable turns it into a note") {
  const Manifest manifest = parseManifest("in.yaml", configMap + "data: {a: '${A:=1}', b: {c: d}}\n");
  const Field data = manifest.objects.at(0)["data"];
  Diagnostics found;
  Findings findings(manifest.objects[0], found);
  findings.report(RuleId::invalidValue, data["a"], "bad", "mend");
  CHECK_FALSE(findings.hasErrors());
  findings.report(RuleId::syntaxError, data["b"], "bad", "mend");
  findings.report(RuleId::syntaxError, data["b"]["c"], "bad too", "mend");
  REQUIRE(found.size() == 2);
  CHECK(found[0].rule == RuleId::unresolvedVariable);
  CHECK(found[1].field.text() == "data[b]");
  CHECK(findings.isSuspect(data));
  CHECK_FALSE(findings.isSuspect(manifest.objects[0]["metadata"]));
}
