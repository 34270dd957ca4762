#!/usr/bin/env python3
"""Compares `preroll lint` with a real API server, on the fixtures in testdata/server and mutations of them.

Set KUBE_BIN to a folder with kube-apiserver, kubectl and etcd. The exit status is 1 if the two disagree.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from cluster import Cluster, Json, running_cluster
from mutations import Mutation, Mutator, context

ROOT = Path(__file__).resolve().parents[2]
BATCH = 1000
# Refusals that depend on the cluster, its admission plug-ins or a CEL compiler: see docs/validation.md.
NOT_KNOWN_OFFLINE = re.compile(
    "failed to allocate|not configured on this cluster|already exists|compilation failed|must evaluate to"
    "|when serviceAccountName is not set"
)


@dataclass
class Case:
    manifest: Json
    mutation: Mutation | None
    refusal: str = ""
    causes: list[str] = field(default_factory=list)
    errors: list[Json] = field(default_factory=list)

    def __str__(self) -> str:
        name = self.manifest["metadata"].get("name")
        return f"{self.manifest['kind']} {str(name)[:20]}: {self.mutation or 'unchanged'}"

    def recording(self, version: str) -> Json:
        """`fields` are the server's, and `findings` the rules and fields that preroll gave."""
        return {
            "version": version,
            "change": str(self),
            "valid": not self.refusal,
            "fields": sorted({cause.rpartition(": ")[0] for cause in self.causes}),
            "findings": sorted({f"{error['rule']} {error['field']}" for error in self.errors}),
            "manifest": self.manifest,
        }


class Judge:
    """Asks the API server for a strict dry-run create."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._collections: dict[tuple[str, str], str] = {}
        self.version: str = cluster.request("GET", "/version")["gitVersion"].lstrip("v").split("-")[0].split("+")[0]

    def serves(self, manifest: Json) -> bool:
        version = manifest["apiVersion"]
        base = f"/apis/{version}" if "/" in version else f"/api/{version}"
        status, body = self._cluster.send("GET", base)
        for resource in json.loads(body)["resources"] if status == 200 else []:
            if "/" not in resource["name"]:
                scope = "/namespaces/default" if resource["namespaced"] else ""
                self._collections[version, resource["kind"]] = f"{base}{scope}/{resource['name']}"
        return (version, manifest["kind"]) in self._collections

    def judge(self, case: Case) -> Case:
        manifest = case.manifest
        path = self._collections[manifest["apiVersion"], manifest["kind"]]
        try:
            status, body = self._cluster.send("POST", f"{path}?dryRun=All&fieldValidation=Strict", manifest)
        except ConnectionResetError:
            # A few objects make the server's own validation panic, which drops the connection.
            status, body = 500, b"the server hung up"
        if status >= 400:
            reply = json.loads(body) if body.startswith(b"{") else {"message": body.decode()}
            case.refusal = reply["message"]
            case.causes = [f"{c.get('field')}: {c.get('reason')}" for c in reply.get("details", {}).get("causes", [])]
        elif not manifest["metadata"].get("name"):
            case.refusal = "kubectl apply needs a name"
        return case

    def without_newer_fields(self, manifest: Json) -> Json:
        """Fields that this version lacks would hide every other fault of a fixture."""
        for unknown in re.findall(r'unknown field "([^"]+)"', self.judge(Case(manifest, None)).refusal):
            path = tuple(int(step) if step.isdigit() else step for step in re.findall(r"[^.\[\]]+", unknown))
            manifest = Mutation(path, removes=True).apply(manifest)
        return manifest


def lint(binary: Path, version: str, cases: list[Case]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for index, case in enumerate(cases):
            Path(folder, f"{index}.json").write_text(json.dumps(case.manifest))
        gates = os.environ.get("KUBE_FEATURE_GATES")
        command = [str(binary), "lint", ".", "--format=json", f"--kubernetes-version={version}"]
        done = subprocess.run(
            command + ([f"--feature-gates={gates}"] if gates else []), cwd=folder, capture_output=True, check=False
        )
    if done.returncode not in (0, 1):
        sys.exit(f"preroll ended with status {done.returncode}: {done.stderr.decode()}")
    for finding in json.loads(done.stdout)["diagnostics"]:
        if finding["severity"] == "error":
            cases[int(Path(finding["file"]).stem)].errors.append(finding)


def is_comparable(case: Case) -> bool:
    if case.refusal:
        return not NOT_KNOWN_OFFLINE.search(case.refusal)
    # A dry run allocates no node port, so it passes numbers that a real create refuses.
    return not any(e["rule"] == "out-of-range" and e["field"].lower().endswith("nodeport") for e in case.errors)


def make_cases(judge: Judge, options: argparse.Namespace) -> list[Case]:
    files = sorted((ROOT / "testdata/server/valid").glob("*.yaml"))
    written = [manifest for file in files for manifest in yaml.safe_load_all(file.read_text())]
    fixtures = [judge.without_newer_fields(manifest) for manifest in written if judge.serves(manifest)]
    mutator = Mutator(fixtures)
    chosen = [fixture for fixture in fixtures if re.search(options.only, fixture["kind"])]
    changes = [(fixture, mutation) for fixture in chosen for mutation in mutator.mutations(fixture)]
    if options.count is not None and options.count < len(changes):
        changes = [changes[i] for i in sorted(random.Random(options.seed).sample(range(len(changes)), options.count))]
    return [Case(fixture, None) for fixture in chosen] + [Case(change.apply(old), change) for old, change in changes]


def record(cases: list[Case], version: str, file: Path) -> None:
    """Keeps the shortest case of each refusal by the server's own rules, and of each near miss beside one."""
    groups: dict[tuple[str, ...], list[Case]] = defaultdict(list)
    for case in cases:
        if case.mutation and case.causes:
            groups[tuple(re.sub(r"\[[^]]*\]", "", case.causes[0]).split(".")[-2:])].append(case)
        elif case.mutation and not case.refusal and case.mutation.value in ("", 0, None):
            groups["accepted", context(case.mutation.path)[-1]].append(case)
    with file.open("w") as out:
        for _, group in sorted(groups.items()):
            case = min(group, key=lambda candidate: len(json.dumps(candidate.manifest)))
            print(json.dumps(case.recording(version), separators=(",", ":")), file=out)


def report(cases: list[Case], version: str, left_out: int, show_repeats: bool) -> bool:
    false_errors = [case for case in cases if case.errors and not case.refusal]
    missed = [case for case in cases if case.refusal and not case.errors]
    repeats = [case for case in cases if case.refusal and len(case.errors) > 1]
    for case in false_errors:
        print(f"false error  {case}\n    {case.errors[0]['field']}: {case.errors[0]['message']}")
    for case in missed:
        print(f"missed  {case}\n    {case.refusal[:240]}")
    for case in repeats if show_repeats else []:
        print(f"several  {case}\n    {' | '.join(error['message'][:70] for error in case.errors[:3])}")
    refused = sum(bool(case.refusal) for case in cases)
    print(
        f"Kubernetes {version}: {len(cases)} cases ({refused} refused), {len(false_errors)} false errors, "
        f"{len(missed)} missed, {len(repeats)} with several errors; {left_out} left out as not known offline"
    )
    return not false_errors and not missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=ROOT / "build/preroll")
    parser.add_argument("--count", type=int, help="try this many mutations, in place of all")
    parser.add_argument("--seed", type=int, default=1, help="decides which mutations --count picks")
    parser.add_argument("--only", default="", metavar="REGEX", help="the kinds to try")
    parser.add_argument("--several", action="store_true", help="also list changes that gave more than one error")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write a sample of the verdicts, for the tests")
    options = parser.parse_args()

    with running_cluster(controllers=False) as cluster:
        judge = Judge(cluster)
        cases = [judge.judge(case) for case in make_cases(judge, options)]
    for start in range(0, len(cases), BATCH):
        lint(options.binary.resolve(), judge.version, cases[start:start + BATCH])
    comparable = [case for case in cases if is_comparable(case)]
    if options.record:
        record(comparable, judge.version, options.record)
    return 0 if report(comparable, judge.version, len(cases) - len(comparable), options.several) else 1


if __name__ == "__main__":
    sys.exit(main())
