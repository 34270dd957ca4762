#include "manifest/reader.h"

#include <algorithm>

#include "manifest/reader/encoding.h"
#include "manifest/reader/json_parser.h"
#include "manifest/reader/passage.h"
#include "manifest/reader/simple_yaml.h"
#include "manifest/reader/tree_builder.h"
#include "manifest/reader/yaml_parser.h"
#include "support/format.h"
#include "support/limits.h"
#include "support/parallel.h"
#include "support/text.h"

namespace preroll {
namespace {

/// A tree takes about this many bytes for each byte of a typical manifest.
constexpr std::size_t treeBytesPerByte = 2;
constexpr std::size_t batchBytes = std::size_t{256} << 10;

/// Documents that one thread reads, into one arena.
struct Batch {
  Arena arena;
  std::span<const Passage> passages;
  std::vector<const Node*> documents;
  Diagnostics diagnostics;
};

void addRemark(Remark remark, const Source& source, Diagnostics& diagnostics) {
  if (source.isSecret(remark.position.line)) {
    remark.message = withoutQuotedText(remark.message);
    remark.help = withoutQuotedText(remark.help);
    if (remark.rule == RuleId::changedKey) remark.message = "this key is read as a number or a boolean, and so changes";
  }
  diagnostics.push_back(
      diagnose(remark.rule, source.locate(remark.position), std::move(remark.message), std::move(remark.help)));
}

void keepDocument(TreeBuilder& builder, const Source& source, Batch& batch) {
  if (const Node* root = builder.finishDocument()) batch.documents.push_back(root);
  for (Remark& warning : builder.warnings()) {
    if (batch.diagnostics.size() >= limits::findingsPerFile) break;
    addRemark(std::move(warning), source, batch.diagnostics);
  }
}

constexpr std::string_view items = "lines, commas, brackets and list dashes";

bool hasMoreItems(std::string_view text, std::size_t limit) { return text.size() > limit && countItems(text) > limit; }

void checkPassage(const Passage& passage) {
  if (passage.badSeparator) {
    throw Remark{RuleId::syntaxError,
                 {passage.firstLine, 1},
                 "kubectl allows only a comment after --- on its line",
                 "write exactly three dashes, and move the rest to the next line"};
  }
  if (passage.text.size() > limits::documentBytes) {
    throw Remark{RuleId::inputLimit,
                 {passage.firstLine, 1},
                 fmt::format("this document is larger than the limit of {} MiB", limits::documentBytes >> 20),
                 "split it into several documents"};
  }
  if (hasMoreItems(passage.text, limits::documentItems)) {
    throw Remark{RuleId::inputLimit,
                 {passage.firstLine, 1},
                 fmt::format("this document has more {} than the limit of {}", items, limits::documentItems),
                 "split it into several documents"};
  }
}

void readPassage(Passage passage, const Source& source, TreeBuilder& builder) {
  checkPassage(passage);
  // Each document has a share of the file's budget, so that the result does not depend on threads.
  const std::size_t bytes = passage.text.size();
  const std::size_t share = limits::aliasedValues * bytes / source.text().size();
  const std::size_t aliasBudget = std::min(share, limits::aliasedValuesPerByte * bytes) + bytes / 4;
  // kubectl ends every line, which shows in a block scalar at the end of a file.
  if (!passage.text.ends_with('\n')) passage.text = builder.keep(std::string(passage.text) + '\n');
  builder.startDocument(aliasBudget);
  if (parseSimpleYaml(passage, builder)) return;
  builder.startDocument(aliasBudget);
  parseYaml(passage, builder);
}

void readBatch(Batch& batch, const Source& source) {
  TreeBuilder builder(batch.arena, source.keySpelling == KeySpelling::asWritten);
  std::size_t errors = 0;
  for (const Passage& passage : batch.passages) {
    try {
      readPassage(passage, source, builder);
      keepDocument(builder, source, batch);
    } catch (Remark& error) {
      const bool pastLimit = error.rule == RuleId::inputLimit;
      addRemark(std::move(error), source, batch.diagnostics);
      if (pastLimit || ++errors >= limits::findingsPerFile) return;
    }
  }
}

void collect(Batch& batch, Manifest& manifest) {
  manifest.arenas.push_back(std::move(batch.arena));
  manifest.documents.insert(manifest.documents.end(), batch.documents.begin(), batch.documents.end());
  for (Diagnostic& finding : batch.diagnostics) {
    const bool isFirstError = finding.severity == Severity::error && !manifest.broken;
    manifest.broken = manifest.broken || isFirstError;
    if (isFirstError || manifest.diagnostics.size() < limits::findingsPerFile)
      manifest.diagnostics.push_back(std::move(finding));
  }
}

void refuseFile(std::string_view what, std::size_t limit, Manifest& manifest) {
  manifest.broken = true;
  manifest.diagnostics.push_back(diagnose(RuleId::inputLimit, {.file = manifest.source->name(), .position = {1, 1}},
                                          fmt::format("this file has more {} than the limit of {}", what, limit),
                                          "split it into several files"));
}

void readYaml(std::string_view text, std::uint32_t firstLine, Manifest& manifest) {
  const std::vector<Passage> passages = splitPassages(text, firstLine);
  if (passages.size() > limits::fileDocuments) return refuseFile("documents", limits::fileDocuments, manifest);
  std::vector<Batch> batches;
  for (std::size_t first = 0; first < passages.size();) {
    std::size_t count = 0;
    std::size_t bytes = 0;
    while (first + count < passages.size() && bytes < batchBytes) bytes += passages[first + count++].text.size();
    batches.push_back(
        {.arena = Arena(bytes * treeBytesPerByte), .passages = std::span(passages).subspan(first, count)});
    first += count;
  }
  parallelFor(batches.size(), [&](std::size_t index) { readBatch(batches[index], *manifest.source); });
  for (Batch& batch : batches) collect(batch, manifest);
}

/// Text that starts with a brace is a stream of JSON values. Until two have been read, kubectl tries YAML on what is
/// not JSON.
void readJson(Manifest& manifest) {
  const Source& source = *manifest.source;
  std::string_view text = source.text();
  Position position{source.firstLine, 1};
  Batch batch{.arena = Arena(text.size() * treeBytesPerByte)};
  TreeBuilder builder(batch.arena);
  bool restIsYaml = false;
  try {
    for (std::size_t count = 0; !restIsYaml && !trimmed(text).empty(); ++count) {
      if (count == limits::fileDocuments) return refuseFile("documents", limits::fileDocuments, manifest);
      builder.startDocument(0);
      if (auto error = parseJson(text, position, builder)) {
        if (count > 1) throw Remark(std::move(*error));
        restIsYaml = true;
      } else {
        keepDocument(builder, source, batch);
      }
    }
  } catch (Remark& error) {
    addRemark(std::move(error), source, batch.diagnostics);
  }
  collect(batch, manifest);
  if (restIsYaml) readYaml(text, position.line, manifest);
}

}  // namespace

bool Manifest::looksLikeKubernetes() const {
  const auto isTyped = [](const Node* root) {
    return root->find("apiVersion") != nullptr || root->find("kind") != nullptr;
  };
  if (std::ranges::any_of(documents, isTyped)) return true;
  const auto has = [&](std::string_view part) { return source->text().find(part) != std::string_view::npos; };
  return broken && ((has("apiVersion:") && has("kind:")) || (has("\"apiVersion\"") && has("\"kind\"")));
}

Manifest parseDocuments(std::string name, std::string bytes, KeySpelling keys, std::uint32_t firstLine) {
  if (bytes.size() > limits::fileWideBytes && countBytes(bytes, isWide) > limits::fileWideBytes) {
    Manifest manifest{.source = std::make_unique<Source>(std::move(name), std::move(bytes))};
    refuseFile("bytes outside ASCII", limits::fileWideBytes, manifest);
    return manifest;
  }
  DecodedText decoded = decodeText(std::move(bytes));
  Manifest manifest{.source = std::make_unique<Source>(std::move(name), std::move(decoded.utf8))};
  manifest.source->keySpelling = keys;
  manifest.source->firstLine = firstLine;
  const Source& source = *manifest.source;
  const std::string_view text = source.text();
  const auto remarkAt = [&](std::size_t offset, RuleId rule, std::string message, std::string help) {
    addRemark({rule, advance({firstLine, 1}, text.substr(0, offset)), std::move(message), std::move(help)}, source,
              manifest.diagnostics);
  };

  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
    remarkAt(nul, RuleId::syntaxError,
             "the file holds a NUL byte: it is binary, or UTF-16 or UTF-32 that kubectl cannot read",
             "save it as UTF-8");
    manifest.broken = true;
    return manifest;
  }
  if (decoded.firstReplaced) {
    manifest.broken = decoded.markedAsUtf8;
    remarkAt(*decoded.firstReplaced, manifest.broken ? RuleId::syntaxError : RuleId::invalidEncoding,
             manifest.broken ? "the file is marked as UTF-8, but this byte is not"
                             : "this byte is not UTF-8, so kubectl replaces it, and any like it, with U+FFFD",
             "save the file as UTF-8");
  }
  if (hasMoreItems(text, limits::fileItems)) {
    refuseFile(items, limits::fileItems, manifest);
  } else if (trimmed(text).starts_with('{')) {
    readJson(manifest);
  } else {
    readYaml(text, firstLine, manifest);
  }
  return manifest;
}

Manifest parseManifest(std::string name, std::string bytes, std::uint32_t firstLine) {
  Manifest manifest = parseDocuments(std::move(name), std::move(bytes), KeySpelling::kubectl, firstLine);
  collectAllObjects(manifest);
  return manifest;
}

}  // namespace preroll
