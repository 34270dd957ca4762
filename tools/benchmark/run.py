#!/usr/bin/env python3
"""Times preroll on generated manifests and a generated Flux repository, beside kubeconform if that is on PATH."""

from __future__ import annotations

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import chdir
from dataclasses import astuple, dataclass
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

import fleet
import manifests
import nodes
import policies

Command = list[str | Path]


@dataclass(frozen=True)
class Timing:
    wall: float
    cpu: float
    own: float  # the CPU time of the process itself, without the programs that it starts; in steps of 10 ms

    def __str__(self) -> str:
        return f"{self.wall * 1000:9.1f} ms wall {self.cpu * 1000:9.1f} ms CPU"


def run_once(command: Command) -> Timing:
    before, start = getrusage(RUSAGE_CHILDREN), time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        wall = time.perf_counter() - start
        user, system = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    after = getrusage(RUSAGE_CHILDREN)
    own = (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
    return Timing(wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, own)


def measure(label: str, command: Command, runs: int) -> Timing:
    timings = [astuple(run_once(command)) for _ in range(runs)]
    median = Timing(*(float(statistics.median(column)) for column in zip(*timings)))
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


def benchmark_admission(work: Path, count: int, preroll: Path) -> None:
    print(f"{count} custom resources, a file each")
    files = write_files(work / "routes", policies.routes(count))
    timings = []
    for with_rules in (True, False):
        (work / "crd.json").write_text(json.dumps(policies.definition("example.com", with_rules)))
        command: Command = [preroll, "lint", files, "--schema", work / "crd.json"]
        timings.append(measure(f"preroll lint, {'with' if with_rules else 'without'} CEL rules", command, 5))
    ratio("  with over without", *timings)

    print("One Deployment, and a snapshot of 5 MB")
    (work / "cluster.json").write_text(policies.snapshot(policies.snapshot_items(), 5_000_000))
    web = deployment(work / "web.yaml", False, 4)
    measure("preroll lint", [preroll, "lint", web, "--cluster", work / "cluster.json"], 51)


def benchmark_placement(work: Path, count: int, preroll: Path) -> None:
    old, new = work / "old.json", work / "new.json"
    old.write_text(json.dumps(nodes.deployment("web:1", {})))
    for size in (count, 10 * count):
        (work / f"nodes-{size}.json").write_text(policies.snapshot(nodes.cluster(size)))
    for title, extra in nodes.CHANGES.items():
        print(f"{nodes.REPLICAS} replicas, {title}, among {nodes.PODS_A_NODE} other pods a node")
        new.write_text(json.dumps(nodes.deployment("web:2", extra)))
        timings = []
        for size in (count, 10 * count):
            command: Command = [preroll, "plan", new, "--from", old, "--cluster", work / f"nodes-{size}.json"]
            plan = json.loads(subprocess.check_output([*command, "--format=json"]))["plans"][0]
            answer = "may stall" if "mayStall" in plan else plan["outcome"]
            timings.append(measure(f"preroll plan, {size} nodes: {answer}", command, 5))
            print_peak_memory(command)
        ratio("  ten times the nodes", timings[1], timings[0])


def benchmark_fleet(applications: int, preroll: Path, checker: Command | None, runs: int) -> list[Timing]:
    """In the working folder. Gives the timings that must grow no faster than the repository."""

    def measure_share(label: str, *words: str) -> Timing:
        timing = measure(label, [preroll, *words], runs)
        print(f"  {'  preroll itself':44}{timing.own / timing.cpu:9.1%} of that CPU")
        return timing

    print(f"A Flux repository of {applications} applications in two clusters")
    top = fleet.create(Path.cwd(), applications)
    lint = measure_share("preroll lint", "lint")
    if checker:
        Path(".git/pipeline").write_text(fleet.pipeline(applications, [*map(str, checker), "-ignore-missing-schemas"]))
        baseline = measure("each render piped into kubeconform", ["bash", ".git/pipeline"], 1)
        ratio("  its time over lint's", baseline, lint)
    quick = ["plan", "--base", "HEAD", "--only-new"]
    fleet.write(top / "README.md", "Changed.\n")
    measure("plan --only-new, the README changed", [preroll, *quick], runs)
    fleet.bump(top)
    plans = [measure_share("plan --only-new, one image changed", *quick), measure_share("plan, the same", *quick[:3])]
    for label, plan in zip(("  --only-new over lint", "  plan over lint"), plans):
        ratio(label, plan, lint)
    print_peak_memory([preroll, *quick[:3]])
    return [lint, *plans]


def benchmark_fleets(work: Path, applications: int, preroll: Path, checker: Command | None) -> None:
    timings = []
    for count, runs in ((applications // 10, 3), (applications, 1)):
        (work / f"fleet-{count}").mkdir()
        with chdir(work / f"fleet-{count}"):
            timings.append(benchmark_fleet(count, preroll, checker, runs))
    print("Ten times the targets")
    for label, tenth, whole in zip(("lint", "plan --only-new", "plan"), *timings):
        ratio(label, whole, tenth)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="a release build folder")
    parser.add_argument("--objects", type=int, default=50_000, help="plain manifests; 0 leaves them out")
    parser.add_argument("--nodes", type=int, default=1000, help="for a rollout to be placed on; 0 leaves it out")
    parser.add_argument("--applications", type=int, default=300, help="of the Flux repository; 0 leaves it out")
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
        preroll = options.build.resolve() / "preroll"
        if options.objects:
            benchmark(Path(work), options.objects, preroll, peers)
            benchmark_admission(Path(work), options.objects, preroll)
        if options.nodes:
            benchmark_placement(Path(work), options.nodes, preroll)
        if options.applications and shutil.which("helm") and shutil.which("kustomize"):
            benchmark_fleets(Path(work), max(10, options.applications), preroll, peers.get("kubeconform"))
        elif options.applications:
            print("the Flux repository is left out: it needs helm and kustomize", file=sys.stderr)


if __name__ == "__main__":
    main()
