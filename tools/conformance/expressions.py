#!/usr/bin/env python3
"""Asks a real API server about the CEL expressions in testdata/cel, and lists those that it answers otherwise."""

from __future__ import annotations

import argparse
import sys
import time
from pathlib import Path

from cluster import Cluster, Json, running_cluster

TABLES = Path(__file__).resolve().parents[2] / "testdata" / "cel"
GROUP = "admissionregistration.k8s.io/v1"


def install(cluster: Cluster, name: str, expression: str) -> bool:
    """Adds a policy that judges the ConfigMap of its own name alone. False if the server refuses it."""

    def create(kind: str, plural: str, spec: Json) -> bool:
        body = {"apiVersion": GROUP, "kind": kind, "metadata": {"name": name}, "spec": spec}
        return cluster.send("POST", f"/apis/{GROUP}/{plural}", body)[0] < 400

    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["configmaps"]}
    policy = {
        "matchConstraints": {"resourceRules": [{**rule, "resourceNames": [name]}]},
        "validations": [{"expression": expression, "message": "it is false"}],
    }
    binding = {"policyName": name, "validationActions": ["Deny"]}
    return create("ValidatingAdmissionPolicy", "validatingadmissionpolicies", policy) and create(
        "ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings", binding
    )


def answer(cluster: Cluster, name: str) -> str:
    body = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}}
    status, reply = cluster.send("POST", "/api/v1/namespaces/default/configmaps?dryRun=All", body)
    return "true" if status < 400 else "false" if b"request: it is false" in reply else "error"


def answers(expressions: list[str]) -> list[str]:
    """For each: true, false, error, or refused if no policy may hold it."""
    with running_cluster(controllers=False) as cluster:
        accepted = [install(cluster, f"e{index}", text) for index, text in enumerate(expressions)]
        install(cluster, "last", "false")
        while answer(cluster, "last") == "true":
            time.sleep(0.2)
        return [answer(cluster, f"e{index}") if ok else "refused" for index, ok in enumerate(accepted)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="write the server's answers into the tables")
    records = parser.parse_args().record
    tables = {path: [line.split(maxsplit=1) for line in path.read_text().splitlines()] for path in TABLES.glob("*.txt")}
    rows = [row for table in tables.values() for row in table]
    wrong = 0
    for row, real in zip(rows, answers([expression for _, expression in rows])):
        if row[0] != real:
            print(f"{real}, not {row[0]}: {row[1]}")
            wrong += 1
            row[0] = real
    for path, table in tables.items() if records else ():
        path.write_text("".join(f"{real:7} {expression}\n" for real, expression in table))
    print(f"{len(rows) - wrong} of {len(rows)} agree")
    return int(wrong > 0 and not records)


if __name__ == "__main__":
    sys.exit(main())
