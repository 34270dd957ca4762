"""Seeded, varied, valid manifests: applications of a workload with the objects that usually surround it."""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterator

WORDS = "cart checkout search ledger auth mail image report stock price review queue media geo audit".split()
CHANGED_TAG = "9.9.9"


def metadata(kind: str, version: str, name: str, namespace: str, rng: random.Random) -> str:
    text = f"apiVersion: {version}\nkind: {kind}\nmetadata:\n  name: {name}\n  namespace: {namespace}\n"
    text += f"  labels:\n    app.kubernetes.io/name: {name}\n    app.kubernetes.io/part-of: shop\n"
    if rng.random() < 0.5:
        text += f"  annotations:\n    example.com/owner: team-{rng.choice(WORDS)}\n"
    return (f"# The {kind} of {name}. Change it through a pull request.\n" if rng.random() < 0.4 else "") + text


def container(name: str, app: str, tag: str, rng: random.Random) -> str:
    text = f"- name: {name}\n  image: registry.example.com/shop/{rng.choice(WORDS)}:{tag}\n"
    if rng.random() < 0.5:
        text += f'  args: ["--listen=:8080", "--workers={rng.randint(1, 16)}"]\n'
    if name == "app":
        text += "  ports:\n  - name: http\n    containerPort: 8080\n"
        for probe in ["readinessProbe", "livenessProbe"][: rng.randint(1, 2)]:
            text += f"  {probe}:\n    httpGet:\n      path: /healthz\n      port: http\n"
            text += f"    periodSeconds: {rng.randint(2, 15)}\n"
    text += f"  env:\n  - name: MODE\n    valueFrom:\n      configMapKeyRef:\n        name: {app}\n        key: mode\n"
    for word in rng.sample(WORDS, rng.randint(1, 8)):
        text += f'  - name: {word.upper()}_ADDRESS\n    value: "{word}.shop.svc:{rng.randint(1024, 9999)}"\n'
    text += f"  resources:\n    requests:\n      cpu: {rng.randint(1, 20) * 50}m\n"
    text += f"      memory: {rng.choice([64, 128, 256])}Mi\n    limits:\n      memory: 1Gi\n"
    if rng.random() < 0.6:
        text += "  securityContext:\n    allowPrivilegeEscalation: false\n    capabilities:\n      drop: [ALL]\n"
    return text + "  volumeMounts:\n  - name: scratch\n    mountPath: /tmp\n"


def indent(text: str, spaces: int) -> str:
    return "".join(" " * spaces + line for line in text.splitlines(keepends=True))


def template(app: str, rng: random.Random, changed: bool, restart: str = "Always") -> str:
    tag = f"1.{rng.randint(0, 40)}.{rng.randint(0, 9)}"
    containers = container("app", app, CHANGED_TAG if changed else tag, rng)
    if rng.random() < 0.3:
        containers += container("proxy", app, "2.1.0", rng)
    spec = f"restartPolicy: {restart}\ncontainers:\n{containers}volumes:\n- name: scratch\n  emptyDir: {{}}\n"
    if rng.random() < 0.3:
        spec += "tolerations:\n- key: dedicated\n  operator: Equal\n  value: shop\n  effect: NoSchedule\n"
    return f"template:\n  metadata:\n    labels:\n      app: {app}\n      part-of: shop\n  spec:\n{indent(spec, 4)}"


def workload(kind: str, app: str, namespace: str, rng: random.Random, changed: bool, scaled: bool = False) -> str:
    spec = "" if scaled or kind == "DaemonSet" else f"replicas: {rng.randint(2, 12)}\n"
    spec += f"serviceName: {app}\n" if kind == "StatefulSet" else ""
    spec += f"selector:\n  matchLabels:\n    app: {app}\n    part-of: shop\n" + template(app, rng, changed)
    return metadata(kind, "apps/v1", app, namespace, rng) + "spec:\n" + indent(spec, 2)


def application(number: int, namespace: str, changed: bool) -> Iterator[str]:
    rng = random.Random(number)
    app = f"{rng.choice(WORDS)}-{number}"

    def head(kind: str, version: str) -> str:
        return metadata(kind, version, app, namespace, rng)

    kind = rng.choices(["Deployment", "StatefulSet", "DaemonSet"], [8, 1, 1])[0]
    scaled = kind == "Deployment" and rng.random() < 0.2
    yield workload(kind, app, namespace, rng, changed, scaled)
    ports = "  ports:\n  - name: http\n    port: 80\n    targetPort: http\n"
    yield head("Service", "v1") + f"spec:\n  selector:\n    app: {app}\n{ports}"
    settings = "".join(f"    {word}.timeout = {rng.randint(1, 900)}s\n" for word in rng.choices(WORDS, k=20))
    yield head("ConfigMap", "v1") + f"data:\n  mode: {rng.choice(WORDS)}\n  app.conf: |\n{settings}"
    if scaled:
        target = f"  scaleTargetRef:\n    apiVersion: apps/v1\n    kind: Deployment\n    name: {app}\n"
        yield head("HorizontalPodAutoscaler", "autoscaling/v2") + f"spec:\n{target}  minReplicas: 2\n  maxReplicas: 9\n"
    if rng.random() < 0.2:
        backend = f"        backend:\n          service:\n            name: {app}\n            port: {{name: http}}\n"
        rule = f"  - host: {app}.example.com\n    http:\n      paths:\n      - path: /\n        pathType: Prefix\n"
        yield head("Ingress", "networking.k8s.io/v1") + f"spec:\n  rules:\n{rule}{backend}"
    if rng.random() < 0.2:
        rules = 'rules:\n- apiGroups: [""]\n  resources: [pods, configmaps]\n  verbs: [get, list, watch]\n'
        yield head("Role", "rbac.authorization.k8s.io/v1") + rules
    if rng.random() < 0.2:
        job = indent(template(f"{app}-job", rng, False, "OnFailure"), 6).replace(f"name: {app}-job", f"name: {app}")
        schedule = f'spec:\n  schedule: "{rng.randint(0, 59)} */2 * * *"\n'
        yield head("CronJob", "batch/v1") + f"{schedule}  jobTemplate:\n    spec:\n{job}"


def objects(count: int, one_namespace: bool = False, changed: bool = False) -> Iterator[str]:
    """With `changed`, about one object in a hundred has a new image: an application has 3.8 objects on average."""
    applications = (
        application(number, "shop" if one_namespace else f"shop-{number // 25}", changed and number % 26 == 0)
        for number in itertools.count()
    )
    return itertools.islice(itertools.chain.from_iterable(applications), count)
