#!/usr/bin/env python3
"""Compares `preroll lint` with a real API server, on custom resources with random schemas and on string formats.

Set KUBE_BIN to a folder with kube-apiserver, kubectl and etcd. The exit status is 1 if preroll gives a false error.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cluster import Cluster, Json, running_cluster

ROOT = Path(__file__).resolve().parents[2]
DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
NAMES = ["a", "b", "c"]
SCALARS: dict[str, list[Any]] = {"string": ["x", "y", "", "10.0.0.1"], "integer": [0, 1, 5], "boolean": [True, False]}
UUID = "0b7e4f52-9c1d-{}a63-b8e0-5d2f6c7a1e94"
FORMATS = {
    "hostname": ["web", "a-b", "my-db", "db-0.shop.example.com", "bücher.example", "10.0.0.1", "a" * 63 + ".io"],
    "ipv4": ["192.0.2.10", "::ffff:192.0.2.1", "010.0.0.255"],
    "ipv6": ["2001:db8::10", "::ffff:192.0.2.1", "1:2:3:4:5:6:7:abcd"],
    "cidr": ["192.0.2.0/24", "2001:db8::/128", "::ffff:192.0.2.0/32"],
    "mac": ["00:1a:2b:3c:4d:5e", "00-1A-2B-3C-4D-5E-6F-70", "001a.2b3c.4d5e"],
    "uri": ["https://me:pw@example.com:8443/a%20b?c=d#e", "/path", "urn:a:b", "http://[::1]:80/", "s3://bucket"],
    "email": ["me@example.com", "Ann Lee <ann.lee+a@example.com>"],
    "duration": ["1h30m", "0.5s", "3 days", "2w", "0", "10µs"],
    "date": ["2024-02-29"],
    "date-time": ["2024-02-29T23:59:59Z", "2023-10-01t08:00:00.123+02:00"],
    "byte": ["aGk=", "aGV5IQ==", "aGV5"],
    "uuid": [UUID.format(1)],
    "uuid3": [UUID.format(3)],
    "uuid4": [UUID.format(4)],
    "uuid5": [UUID.format(5)],
    "isbn": ["0-306-40615-2", "9780306406157"],
    "isbn10": ["080442957X"],
    "isbn13": ["978-0-306-40615-7"],
    "creditcard": ["4111 1111 1111 1111"],
    "ssn": ["000-12-3456"],
    "bsonobjectid": ["0123456789abcdefABCDEF01"],
    "hexcolor": ["#fa0", "FFAA00"],
    "rgbcolor": ["rgb(255, 0,19)"],
    "k8s-short-name": ["web-1", "a" * 63],
    "k8s-long-name": ["web-1.example.com"],
    "made-up": ["anything"],
}


@dataclass
class Case:
    kind: str
    schema: Json
    spec: Any
    server_side: bool
    refusal: str = ""

    def manifest(self) -> Json:
        return {"apiVersion": "example.com/v1", "kind": self.kind, "metadata": {"name": "a"}, "spec": self.spec}


def definition(kind: str, schema: Json) -> Json:
    root = {"type": "object", "properties": {"spec": schema}}
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": root}}
    names = {"kind": kind, "plural": kind.lower()}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{kind.lower()}.example.com"},
        "spec": {"group": "example.com", "scope": "Cluster", "names": names, "versions": [version]},
    }


def random_value(dice: random.Random, schema: Json, nulls: float = 0.12) -> Any:
    if dice.random() < nulls:
        return None
    if schema["type"] == "array":
        return [random_value(dice, schema["items"], nulls) for _ in range(dice.randrange(3))]
    if schema["type"] != "object":
        return dice.choice(SCALARS[schema["type"]])
    members: Json = schema.get("properties") or {name: schema["additionalProperties"] for name in NAMES}
    return {name: random_value(dice, member, nulls) for name, member in members.items() if dice.random() < 0.55}


def random_constraint(dice: random.Random, schema: Json) -> Json:
    if dice.random() < 0.15:
        return {"not": random_constraint(dice, schema)}
    if schema["type"] == "array":
        return dice.choice([{"minItems": 1}, {"items": random_constraint(dice, schema["items"])}])
    if schema["type"] != "object":
        formats = [{"format": dice.choice(["hostname", "ipv4"])}] if schema["type"] == "string" else []
        return dice.choice([{"enum": dice.sample(SCALARS[schema["type"]], 2)}, *formats])
    name = dice.choice(NAMES)
    choices: list[Json] = [{"required": [name]}, {dice.choice(["minProperties", "maxProperties"]): 2}]
    if "properties" in schema:
        choices.append({"properties": {name: random_constraint(dice, schema["properties"][name])}})
    return dice.choice(choices)


def random_schema(dice: random.Random, depth: int) -> Json:
    form = dice.choice(["object", "object", "array", "map"] if depth else list(SCALARS))
    schema: Json = {"type": "object" if form == "map" else form}
    if form == "object":
        schema["properties"] = {name: random_schema(dice, dice.randrange(depth)) for name in NAMES}
    elif depth:
        schema["items" if form == "array" else "additionalProperties"] = random_schema(dice, depth - 1)
    if dice.random() < 0.2:
        schema = random_constraint(dice, schema) | schema
    if dice.random() < (0.4 if depth else 0.05):
        schema[dice.choice(["oneOf", "anyOf", "allOf"])] = [random_constraint(dice, schema) for _ in range(2)]
    if dice.random() < 0.2:
        schema["nullable"] = True
    if dice.random() < 0.3:
        schema["default"] = random_value(dice, schema, nulls=0)
    return schema


def mistyped(dice: random.Random, text: str) -> str:
    for _ in range(dice.choice([1, 1, 2, 3])):
        at = dice.randrange(len(text) + 1)
        typed = dice.choice(["", "", dice.choice(text or "0"), dice.choice("0019afsxTZ--..::/@%_+= \n[]#?é€")])
        text = text[:at] + typed + text[at + dice.choice([0, 1, 1, 4, 99]) :]
    return text


def without_nulls(value: Any) -> Any:
    """What client-side apply sends."""
    if isinstance(value, dict):
        return {key: without_nulls(member) for key, member in value.items() if member is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


def refusal(cluster: Cluster, case: Case) -> str:
    collection, query = f"/apis/example.com/v1/{case.kind.lower()}", "?dryRun=All&fieldValidation=Strict"
    for _ in range(100):
        if case.server_side:
            path = f"{collection}/a{query}&fieldManager=kubectl"
            status, body = cluster.send("PATCH", path, case.manifest(), "application/apply-patch+yaml")
        else:
            status, body = cluster.send("POST", collection + query, without_nulls(case.manifest()))
        if status != 404:
            return str(json.loads(body)["message"]) if status >= 400 else ""
        time.sleep(0.1)
    sys.exit(f"{case.kind} is never served")


def lint(binary: Path, flags: list[str], manifests: list[Json], schemas: list[Json]) -> list[list[Json]]:
    """The errors of each manifest."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in").mkdir()
        for index, manifest in enumerate(manifests):
            named = manifest | {"metadata": {"name": f"a{index}"}} if schemas else manifest
            Path(folder, f"in/{index}.json").write_text(json.dumps(named))
        Path(folder, "crds.json").write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": schemas}))
        command = [str(binary), "lint", "in", "--format=json", *flags, *(["--schema=crds.json"] if schemas else [])]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"preroll ended with status {done.returncode}: {done.stderr.decode()}")
    errors: list[list[Json]] = [[] for _ in manifests]
    for finding in json.loads(done.stdout)["diagnostics"]:
        if finding["severity"] == "error":
            errors[int(Path(finding["file"]).stem)].append(finding)
    return errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=ROOT / "build/preroll")
    parser.add_argument("--count", type=int, default=200, help="the number of schemas, and of texts for each format")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    dice = random.Random(options.seed)
    schemas = {f"K{index}": random_schema(dice, dice.choice([1, 2, 3])) for index in range(options.count)}
    cases = [
        Case(kind, schema, random_value(dice, schema), server_side)
        for kind, schema in schemas.items()
        for server_side in [False, True] * 8
    ]
    for index, (name, samples) in enumerate(FORMATS.items()):
        schemas[f"F{index}"] = {"type": "string", "format": name}
        texts = {"", *samples, *(mistyped(dice, dice.choice(samples)) for _ in range(options.count))}
        cases += [Case(f"F{index}", schemas[f"F{index}"], text, False) for text in sorted(texts)]
    definitions = {kind: definition(kind, schema) for kind, schema in schemas.items()}

    with running_cluster(controllers=False) as cluster:
        version = cluster.request("GET", "/version")["minor"]
        replies = {kind: cluster.send("POST", DEFINITIONS, crd) for kind, crd in definitions.items()}
        refused = {kind: json.loads(body)["message"] for kind, (status, body) in replies.items() if status >= 400}
        cases = [case for case in cases if case.kind not in refused]
        for case in cases:
            case.refusal = refusal(cluster, case)

    binary, flags, crds = options.binary.resolve(), [f"--kubernetes-version=1.{version}"], list(definitions.values())
    results = [(schemas[k], "its CRD", refused.get(k, ""), e) for k, e in zip(schemas, lint(binary, flags, crds, []))]
    for server_side in (False, True):
        some = [case for case in cases if case.server_side == server_side]
        mode = ["--server-side"] if server_side else []
        for case, errors in zip(some, lint(binary, flags + mode, [case.manifest() for case in some], crds)):
            results.append((case.schema, " ".join([json.dumps(case.spec), *mode]), case.refusal, errors))

    false_errors = [(schema, what, errors[0]["message"]) for schema, what, why, errors in results if errors and not why]
    missed = [(schema, what, why) for schema, what, why, errors in results if why and not errors]
    for title, faults in (("false error", false_errors), ("missed", missed)):
        for schema, what, why in faults:
            print(f"{title}  {what} under {json.dumps(schema)}\n    {why[:300]!r}")
    print(f"Kubernetes 1.{version}: {len(results)} cases, {len(false_errors)} false errors, {len(missed)} missed")
    return 1 if false_errors else 0


if __name__ == "__main__":
    sys.exit(main())
