#!/usr/bin/env python3
"""Applies the cases in testdata/applies to a real API server, and lists those that it judges otherwise."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import yaml
from cluster import Cluster, Json, running_cluster

ROOT = Path(__file__).resolve().parents[2]


def is_error(finding: str) -> bool:
    return "\nseverity: error\n" in (ROOT / "rules" / f"{finding.split()[0]}.yaml").read_text()


def refusal(cluster: Cluster, manifest: str, server_side: bool = False) -> str:
    """Why kubectl fails, or nothing. The leading comment keeps it from reading flow YAML as JSON."""
    done = cluster.kubectl("apply", f"--server-side={str(server_side).lower()}", "-f-", stdin=f"#\n{manifest}")
    return done.stderr.strip() if done.returncode else ""


def fault_of(cluster: Cluster, manifest: str, name: str, case: Json) -> str:
    def apply(side: str) -> str:
        return refusal(cluster, manifest.replace("@", case[side]).replace("NAME", name), case.get("serverSide", False))

    if "before" in case and (why := apply("before")):
        return f"the old side was refused: {why}"
    why = apply("after")
    return "" if bool(why) == any(map(is_error, case.get("finds", []))) else why or "accepted"


def faults_in(cluster: Cluster, path: Path) -> Iterator[str]:
    """One for each case; empty where the server agrees."""
    for index, group in enumerate(yaml.safe_load_all(path.read_text())):
        if "given" in group:
            refusal(cluster, group["given"])
            cluster.kubectl("wait", "--for=condition=Established", "-f-", stdin=group["given"])
        for number, case in enumerate(group["cases"]):
            fault = fault_of(cluster, group["manifest"], f"{path.stem}-{index}-{number}", case)
            yield fault and f"{path.name}: {case}\n  {fault[:400]}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted((ROOT / "testdata/applies").glob("*.yaml")))
    options = parser.parse_args()
    with running_cluster(controllers=False) as cluster:
        faults = [fault for path in options.files for fault in faults_in(cluster, path)]
    for fault in filter(None, faults):
        print(fault)
    print(f"{faults.count('')} of {len(faults)} agree")
    return 1 if any(faults) else 0


if __name__ == "__main__":
    sys.exit(main())
