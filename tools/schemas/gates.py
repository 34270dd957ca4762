"""Feature gates: their defaults by version, and the fields that the server drops while one is off."""

from __future__ import annotations

import re
from pathlib import Path

FEATURE_LIST = "test/compatibility_lifecycle/reference/versioned_feature_list.yaml"

# The Go types name the gate of most such fields. These are the ones whose marker is missing, is spelt unlike the
# gate, or went when the gate did.
GATED_FIELDS = {
    "autoscaling.v2.MetricSpec.containerResource": "HPAContainerMetrics",
    "batch.v1.JobSpec.backoffLimitPerIndex": "JobBackoffLimitPerIndex",
    "batch.v1.JobSpec.managedBy": "JobManagedBy",
    "batch.v1.JobSpec.maxFailedIndexes": "JobBackoffLimitPerIndex",
    "batch.v1.JobSpec.podFailurePolicy": "JobPodFailurePolicy",
    "batch.v1.JobSpec.podReplacementPolicy": "JobPodReplacementPolicy",
    "batch.v1.JobSpec.successPolicy": "JobSuccessPolicy",
    "core.v1.Container.restartPolicy": "SidecarContainers",
    "core.v1.Lifecycle.stopSignal": "ContainerStopSignals",
    "core.v1.LifecycleHandler.sleep": "PodLifecycleSleepAction",
    "core.v1.PodAffinityTerm.matchLabelKeys": "MatchLabelKeysInPodAffinity",
    "core.v1.PodAffinityTerm.mismatchLabelKeys": "MatchLabelKeysInPodAffinity",
    "core.v1.PodSpec.hostUsers": "UserNamespacesSupport",
    "core.v1.ServiceSpec.trafficDistribution": "ServiceTrafficDistribution",
    "core.v1.SecurityContext.procMount": "ProcMountType",
    "core.v1.TopologySpreadConstraint.matchLabelKeys": "MatchLabelKeysInPodTopologySpread",
    "core.v1.TypedObjectReference.namespace": "CrossNamespaceVolumeDataSource",
    "core.v1.Volume.image": "ImageVolume",
    "core.v1.VolumeMount.recursiveReadOnly": "RecursiveReadOnlyMounts",
    "core.v1.VolumeProjection.clusterTrustBundle": "ClusterTrustBundleProjection",
    "core.v1.VolumeProjection.podCertificate": "PodCertificateRequest",
    "apiextensions.v1.CustomResourceDefinitionVersion.selectableFields": "CustomResourceFieldSelectors",
}


def read_metrics(path: Path) -> dict[str, bool]:
    """The gates that a running server reports."""
    rows = re.findall(r'^kubernetes_feature_enabled\{name="(\w+)".*\} (\d)', path.read_text(), re.MULTILINE)
    return {name: value == "1" for name, value in rows}


def read_feature_list(source: Path, minor: int) -> dict[str, bool]:
    """The gates that a checkout's own list gives for one version."""
    defaults = {}
    for entry in (source / FEATURE_LIST).read_text().split("\n- name: ")[1:]:
        for default, since in re.findall(r'- default: (\w+).*?version: "1\.(\d+)', entry, re.DOTALL):
            if int(since) <= minor:
                defaults[entry.split()[0]] = default == "true"
    return defaults


def gate_defaults(inputs: Path, source: Path, minors: list[int]) -> dict[str, set[int]]:
    """Each gate with the versions where it is on. One that was removed keeps its last default."""
    on: dict[str, set[int]] = {}
    current: dict[str, bool] = {}
    for minor in minors:
        metrics = inputs / f"1.{minor}.metrics"
        current |= read_metrics(metrics) if metrics.exists() else read_feature_list(source, minor)
        for name, enabled in current.items():
            on.setdefault(name, set()).update([minor] if enabled else [])
    return on
