#!/usr/bin/env python3
"""Holds preroll against a real cluster: the cases in testdata/admission, what policies see, and snapshots."""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from cluster import Cluster, Json, program, running_cluster

ROOT = Path(__file__).resolve().parents[2]
SETTLING = 3  # seconds until policies, quotas and controllers have caught up
SECRET = "opal7quince"


def apply(cluster: Cluster, manifest: str, *flags: str) -> subprocess.CompletedProcess[str]:
    """The leading comment keeps kubectl from reading flow YAML as JSON."""
    return cluster.kubectl("apply", "-f-", *flags, stdin=f"#\n{manifest}")


class Case:
    def __init__(self, name: str, group: Json, case: Json) -> None:
        self.name, self.group, self.case = name, group, case
        self.answer: subprocess.CompletedProcess[str] | None = None

    def text(self, key: str, side: str = "") -> str:
        return str(self.group.get(key, "")).replace("@", self.case.get(side, "")).replace("NAME", self.name)

    def stages(self) -> list[str]:
        old = self.text("manifest", "before") if "before" in self.case else ""
        space = f"{{apiVersion: v1, kind: Namespace, metadata: {{name: {self.name}}}}}"
        if "first" in self.group:
            return [space, self.text("first"), old, self.text("given")]
        return [space, self.text("given"), old, ""]

    def fault(self, cluster: Cluster) -> str:
        assert self.answer is not None
        events = cluster.request("GET", f"/api/v1/namespaces/{self.name}/events")["items"]
        refusals = [event["message"] for event in events if event["reason"].endswith(("FailedCreate", "CreateError"))]
        finds = self.case.get("finds", [])
        said = "\n".join([self.answer.stderr, *refusals])
        agrees = (
            bool(self.answer.returncode) == any(finding.startswith("error") for finding in finds)
            and bool(refusals) == any("pods-refused" in finding for finding in finds)
            and self.case.get("says", "").replace("NAME", self.name) in said
        )
        return "" if agrees else f"{self.name}: {self.case}\n  {said[:600] or 'accepted'}"


def faults_in_tables(cluster: Cluster) -> list[str]:
    cases = [
        Case(f"{path.stem}-{index}-{number}", group, case)
        for path in sorted((ROOT / "testdata/admission").glob("*.yaml"))
        for index, group in enumerate(yaml.safe_load_all(path.read_text()))
        for number, case in enumerate(group["cases"])
        if not case.get("unknown")
    ]
    node = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "node", "labels": {"pool": "a"}}}
    cluster.request("POST", "/api/v1/nodes", node)
    for stage in zip(*(case.stages() for case in cases)):
        if (done := apply(cluster, "\n---\n".join(filter(None, stage)))).returncode:
            sys.exit(done.stderr)
        time.sleep(2 * SETTLING)
    for case in cases:
        case.answer = apply(cluster, case.text("manifest", "after"))
    time.sleep(SETTLING)
    return [case.fault(cluster) for case in cases]


def assertions(path: str, value: Any) -> Iterator[str]:
    """Expressions that together hold for this value alone."""
    if isinstance(value, (dict, list)):
        yield f"size({path}) == {len(value)}"
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from assertions(f"{path}[{json.dumps(key)}]", part)
    else:
        yield f"{path} == {json.dumps(value, ensure_ascii=False)}"


def faults_in_views(cluster: Cluster, preroll: list[str], folder: Path) -> Iterator[str]:
    """A policy that describes all of what the server makes of an object must not refuse that object."""
    for path in sorted((ROOT / "testdata/server/valid").glob("*.yaml")):
        for document in [one for one in yaml.safe_load_all(path.read_text()) if one]:
            done = apply(cluster, json.dumps(document), "--dry-run=server", "--output=json")
            if done.returncode:
                continue
            seen = json.loads(re.sub(r"kube-api-access-\w{5}", "kube-api-access-xxxxx", done.stdout))
            rule = {key: ["*"] for key in ("apiGroups", "apiVersions", "operations", "resources")}
            policy = {
                "matchConstraints": {"resourceRules": [rule]},
                "matchConditions": [{"name": "own", "expression": f"object.kind == '{document['kind']}'"}],
                "validations": [{"expression": text} for text in assertions("object", seen)],
            }
            head = {"apiVersion": "admissionregistration.k8s.io/v1", "metadata": {"name": "seen"}}
            binding = {"policyName": "seen", "validationActions": ["Deny"]}
            objects = [
                {**head, "kind": "ValidatingAdmissionPolicy", "spec": policy},
                {**head, "kind": "ValidatingAdmissionPolicyBinding", "spec": binding},
            ]
            (folder / "policy.json").write_text("\n".join(map(json.dumps, objects)))
            flags = [f"--cluster={folder}/policy.json", "--kubernetes-version=1.34", "--format=json"]
            command = [*preroll, "lint", "-", *flags]
            report = subprocess.run(command, input=json.dumps(document), text=True, capture_output=True, check=False)
            findings = json.loads(report.stdout)["diagnostics"]
            denials = [one["help"] for one in findings if one["rule"] == "denied-by-policy"]
            yield "\n  ".join([f"{path.name}: {document['kind']}", *denials[:8]]) if denials else ""


def faults_in_snapshots(cluster: Cluster, preroll: list[str], folder: Path) -> Iterator[str]:
    """Of the cluster that the tables have filled."""

    def run(*args: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run([*preroll, *args], input=f"#\n{stdin}", text=True, capture_output=True, check=False)

    def snapshot(kubeconfig: Path = cluster.kubeconfig) -> str:
        return run("snapshot", f"--kubeconfig={kubeconfig}").stdout

    head = "apiVersion: v1, metadata: {name: hidden, namespace: policies-9-0}"
    container = f"{{name: a, image: 'a:1', args: [{SECRET}], env: [{{name: A, value: {SECRET}}}]}}"
    for body in (
        f"kind: ConfigMap, data: {{level: info, a: {SECRET}}}",
        f"kind: Secret, stringData: {{a: {SECRET}}}",
        f"kind: Pod, spec: {{containers: [{container}]}}",
    ):
        yield apply(cluster, f"{{{head}, {body}}}").stderr
    time.sleep(SETTLING)
    text = snapshot()
    yield "" if text == snapshot() else "two snapshots differ"
    yield "a snapshot holds a value" if SECRET in text or '"hidden"' not in text else ""
    (folder / "cluster.json").write_text(text)
    pod = "{apiVersion: v1, kind: Pod, metadata: {name: new, namespace: %s}, spec: {containers: [{name: a, image: a}]}}"
    for space in ("pod-security-0-0", "pod-security-1-0", "resources-5-0", "policies-15-0", "absent"):
        refused = apply(cluster, pod % space, "--dry-run=server").returncode
        for source in (["--cluster", f"{folder}/cluster.json"], ["--live", f"--kubeconfig={cluster.kubeconfig}"]):
            status = run("plan", "-", *source, stdin=pod % space).returncode
            yield "" if status == refused else f"{source[0]} is wrong in {space}"

    cluster.kubectl("create", "serviceaccount", "reader")
    cluster.kubectl("create", "clusterrole", "reader", "--verb=get,list", "--resource=namespaces,limitranges")
    cluster.kubectl("create", "clusterrolebinding", "reader", "--clusterrole=reader", "--serviceaccount=default:reader")
    config = json.loads(cluster.kubeconfig.read_text())
    config["users"][0]["user"]["token"] = cluster.kubectl("create", "token", "reader").stdout
    (folder / "reader").write_text(json.dumps(config))
    partial = json.loads(snapshot(folder / "reader"))
    kinds = {item["kind"] for item in partial["items"]}
    is_right = kinds == {"Namespace", "LimitRange"} and "ResourceQuota" in partial["unknown"]
    yield "" if is_right else f"a reader got {kinds}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=ROOT / "build/preroll")
    preroll = [str(parser.parse_args().binary)]
    os.environ["PATH"] = f"{Path(program('kubectl')).parent}{os.pathsep}{os.environ['PATH']}"
    with running_cluster(admission=True) as cluster, tempfile.TemporaryDirectory() as folder:
        time.sleep(SETTLING)
        results = {
            "objects as policies see them": list(faults_in_views(cluster, preroll, Path(folder))),
            "cases": faults_in_tables(cluster),
            "checks of snapshots and --live": list(faults_in_snapshots(cluster, preroll, Path(folder))),
        }
    for what, faults in results.items():
        print(*filter(None, faults), f"{faults.count('')} of {len(faults)} {what} agree", sep="\n")
    return int(any(map(any, results.values())))


if __name__ == "__main__":
    sys.exit(main())
