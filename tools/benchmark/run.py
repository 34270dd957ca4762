#!/usr/bin/env python3
"""Times preroll on generated manifests, beside kubeconform if that is on PATH and beside a bare libyaml parse."""

from __future__ import annotations

import argparse
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

import manifests

Command = list[str | Path]


@dataclass(frozen=True)
class Timing:
    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall * 1000:9.1f} ms wall {self.cpu * 1000:9.1f} ms CPU"


def run_once(command: Command) -> Timing:
    before, start = getrusage(RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    wall, after = time.perf_counter() - start, getrusage(RUSAGE_CHILDREN)
    return Timing(wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def measure(label: str, command: Command, runs: int) -> Timing:
    timings = [run_once(command) for _ in range(runs)]
    median = Timing(statistics.median(t.wall for t in timings), statistics.median(t.cpu for t in timings))
    print(f"  {label:44}{median}", flush=True)
    return median


def ratio(label: str, a: Timing, b: Timing) -> None:
    print(f"  {label:44}{a.wall / b.wall:9.2f} x  wall {a.cpu / b.cpu:9.2f} x  CPU")


def print_peak_memory(command: Command) -> None:
    """Through GNU time, because a child of this process starts with its parent's peak."""
    if program := shutil.which("time"):
        done = subprocess.run([program, "-f", "%M", *command], capture_output=True, text=True, check=True)
        print(f"  {'peak memory':44}{int(done.stderr.split()[-1]) / 1000:9.1f} MB")


def write_files(folder: Path, objects: Iterable[str]) -> Path:
    for index, text in enumerate(objects):
        path = folder / f"team-{index // 500}" / f"object-{index}.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return folder


def write_stream(path: Path, objects: Iterable[str]) -> Path:
    path.write_text("---\n".join(objects))
    return path


def deployment(path: Path, changed: bool, replicas: int) -> Path:
    text = manifests.workload("Deployment", "web", "shop", random.Random(1), changed, scaled=True)
    return write_stream(path, [f"{text}  replicas: {replicas}\n"])


def benchmark(work: Path, count: int, preroll: Path, peers: dict[str, Command]) -> None:
    def compare(title: str, path: Path, runs: int, peer_runs: int) -> Timing:
        print(title)
        ours = measure("preroll lint", [preroll, "lint", path], runs)
        for name, peer in peers.items():
            ratio("  its time over preroll's", measure(name, [*peer, path], peer_runs), ours)
        return ours

    old, new = deployment(work / "old.yaml", False, 4), deployment(work / "new.yaml", True, 4)
    compare("One Deployment", new, 101, 101)
    measure("preroll plan", [preroll, "plan", new, "--from", old], 101)

    files = write_files(work / "files", manifests.objects(count))
    megabytes = sum(path.stat().st_size for path in files.rglob("*.yaml")) / 1e6
    lint = compare(f"{count} objects, a file each ({megabytes:.0f} MB)", files, 5, 1)
    print_peak_memory([preroll, "lint", files])
    changed = write_files(work / "changed", manifests.objects(count, changed=True))
    plan = measure("preroll plan, 1% changed", [preroll, "plan", changed, "--from", files], 5)
    ratio("  its time over lint's", plan, lint)

    print(f"{count} objects in one stream and one namespace")
    stream = write_stream(work / "stream.yaml", manifests.objects(count, one_namespace=True))
    tenth = write_stream(work / "tenth.yaml", manifests.objects(count // 10, one_namespace=True))
    whole = measure("preroll lint", [preroll, "lint", stream], 5)
    print_peak_memory([preroll, "lint", stream])
    ratio("  the whole over a tenth", whole, measure("preroll lint, a tenth of it", [preroll, "lint", tenth], 15))

    print("One Deployment of 10,000 replicas")
    old, new = deployment(work / "old.yaml", False, 10_000), deployment(work / "new.yaml", True, 10_000)
    measure("preroll plan", [preroll, "plan", new, "--from", old], 5)
    print_peak_memory([preroll, "plan", new, "--from", old])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="a release build folder")
    parser.add_argument("--objects", type=int, default=50_000)
    parser.add_argument("--schemas", type=Path, help="for kubeconform: a folder of standalone strict JSON Schemas")
    options = parser.parse_args()
    build = ["cmake", "--build", options.build, "--target", "preroll", "bare_parse"]
    subprocess.run(build, stdout=subprocess.DEVNULL, check=True)

    peers: dict[str, Command] = {"bare libyaml": [options.build / "tools" / "bare_parse"]}
    kubeconform = shutil.which("kubeconform")
    if kubeconform and options.schemas:
        location = f"{options.schemas.resolve()}/{{{{.ResourceKind}}}}{{{{.KindSuffix}}}}.json"
        peers["kubeconform"] = [kubeconform, "-strict", "-schema-location", location]
    elif kubeconform:
        print("kubeconform is left out: without --schemas it would download them", file=sys.stderr)
    with tempfile.TemporaryDirectory() as work:
        benchmark(Path(work), options.objects, options.build / "preroll", peers)


if __name__ == "__main__":
    main()
