"""A generated Flux repository: two clusters, whose applications are overlays and HelmReleases by turns."""

from __future__ import annotations

import random
import re
import shlex
import subprocess
from pathlib import Path

import manifests

CLUSTERS = ("staging", "production")
SOURCE = "sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}"


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def kustomization(name: str, path: str) -> str:
    return (
        "---\napiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n"
        f"metadata: {{name: {name}, namespace: flux-system}}\n"
        f"spec:\n  interval: 10m\n  path: ./{path}\n  prune: true\n  {SOURCE}\n"
    )


def write_chart(chart: Path) -> None:
    workload = manifests.workload("Deployment", "NAME", "shop", random.Random(1), False)
    workload = workload.replace("  namespace: shop\n", "").replace("NAME", "app-{{ .Values.number }}")
    workload = re.sub(r"image: \S+", "image: {{ .Values.image }}", workload, count=1)
    write(chart / "Chart.yaml", "apiVersion: v2\nname: service\nversion: 1.0.0\n")
    write(chart / "values.yaml", "number: 0\nimage: shop/service:1\n")
    write(chart / "templates/deployment.yaml", workload)


def write_application(folder: Path, number: int) -> None:
    if number % 2:
        write(folder / "base/objects.yaml", "---\n".join(manifests.application(number, "shop", False)))
    else:
        write(
            folder / "base/objects.yaml",
            f"apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {{name: {folder.name}}}\n"
            f"spec:\n  interval: 10m\n  chart:\n    spec:\n      chart: ./charts/service\n      {SOURCE}\n"
            f"  values:\n    number: {number}\n    image: shop/{folder.name}:1\n",
        )
    write(folder / "base/kustomization.yaml", "resources: [objects.yaml]\n")
    for cluster in CLUSTERS:
        write(folder / cluster / "kustomization.yaml", f"namespace: {cluster}\nresources: [../base]\n")


def git(top: Path, *words: str) -> None:
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com", "-c", "commit.gpgSign=false"]
    subprocess.run(["git", "-C", top, *identity, *words], check=True)


def create(top: Path, applications: int) -> Path:
    """Each application has a Kustomization in each cluster, and every other one a HelmRelease too."""
    write(top / "README.md", "A generated repository.\n")
    write_chart(top / "charts/service")
    for number in range(applications):
        write_application(top / f"apps/app-{number}", number)
    for cluster in CLUSTERS:
        write(top / f"clusters/{cluster}/apps.yaml", kustomization("apps", f"tenants/{cluster}"))
        write(top / f"tenants/{cluster}/kustomization.yaml", "resources: [apps.yaml]\n")
        targets = (kustomization(f"app-{number}", f"apps/app-{number}/{cluster}") for number in range(applications))
        write(top / f"tenants/{cluster}/apps.yaml", "".join(targets))
    git(top, "init", "--quiet")
    git(top, "add", "--all")
    git(top, "commit", "--quiet", "--message=first")
    return top


def bump(top: Path) -> None:
    """Changes one line: the image of a HelmRelease that both clusters have."""
    path = top / "apps/app-0/base/objects.yaml"
    path.write_text(path.read_text().replace("app-0:1", "app-0:2"))


def pipeline(applications: int, checker: list[str]) -> str:
    """The script that teams run today: each target through its renderer, piped into a checker."""
    renders = [f"kustomize build tenants/{cluster}" for cluster in CLUSTERS]
    for cluster in CLUSTERS:
        for number in range(applications):
            renders.append(f"kustomize build apps/app-{number}/{cluster}")
            if number % 2 == 0:
                values = f"number={number},image=shop/app-{number}:1"
                renders.append(f"helm template app-{number} charts/service --namespace {cluster} --set {values}")
    return "set -eo pipefail\n" + "".join(f"{render} | {shlex.join(checker)}\n" for render in renders)
