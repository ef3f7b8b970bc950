"""Every code that can be raised before anything is created, triggered once."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from eks_gpu.catalog.codes import ALLOWABLE, CODES, ONLY_WARNINGS
from eks_gpu.config.deferred import Deferred
from eks_gpu.diagnosis.tables import TABLE
from eks_gpu.planning.facts import AddOn, CustomImage, KarpenterController, Reservation
from eks_gpu.planning.monitoring_agent import ADD_ON
from eks_gpu.planning.stack_file import plan_stack_file

from .helpers import (
    CLUSTER,
    IMAGE,
    RESERVATION,
    account,
    deployed,
    errors,
    group,
    offline,
    offline_fleet,
    offline_pool,
    online,
    online_pool,
    verdict,
    with_karpenter,
    wording,
)

# These need Pulumi or a deployed group, so other unit tests or the sandbox trigger them.
COVERED_ELSEWHERE = {
    *("earlier-form-unknown", "policies-deferred", "pool-nodes-replaced", "tags-deferred"),
    *("pool-edited", "pool-not-ready", "object-missing", "pool-still-moving", "pool-transformed", "pool-scaled"),
    *("account-mismatch", "gpus-uncounted", "node-not-replaceable", "node-unproven", "replace-stopped"),
    *("successor-missing", "successor-not-needed", "terminate-refused"),
    *("nothing-selected", "selection-deferred"),
    *("karpenter-exists", "karpenter-not-running", "karpenter-removed", "karpenter-values-conflict"),
    "karpenter-version",
    "autonaming-unsafe",
    "cli-too-old",
    "device-plugin-doubled",
    "drain-blocked",
    "name-in-use",
    "rename-suspected",
    "mocks-incomplete",
    "release-outdated",
    "release-unknown",
    "desired-size-in-range",
    "node-group-missing",
    "release-rollback",
    "replacement-planned",
    "resize-deferred",
    "retirement-refused",
    "block-in-use",
    "reservation-full",
    "roll-may-upgrade",
    "plugin-change-planned",
    "roll-planned",
    "roll-unvalidated",
    "size-drift",
    "template-outdated",
    "usage-error",
    "validation-outdated",
    "secret-in-state",
    "canary-not-passed",
    "canary-skipped",
    "cluster-not-found",
    "cluster-unread",
    "lookup-failed",
    "provider-needed",
    "release-drift",
    "roll-incomplete",
    "successor-shrank",
}
ROLE = "arn:aws:iam::111122223333:role/nodes"
AUTO_MODE = replace(CLUSTER, has_auto_mode=True)
P5_BLOCK = {"types": "p5.48xlarge", "capacity": "capacity-block", "reservation_id": RESERVATION}
MISSING_RELEASE = (
    "/aws/service/eks/optimized-ami/1.35/amazon-linux-2023/x86_64/nvidia/"
    "amazon-eks-node-al2023-x86_64-nvidia-1.35-v20260101/release_version"
)


def from_file(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "Pulumi.dev.yaml")
        path.write_text(text)
        return plan_stack_file(path)


def two(first, second):
    return offline_fleet(kubernetes_version="1.35", node_groups={"one": first, "two": second})


def live(**changes):
    return deployed(online(account()), **changes)


# The keyword arguments of a case are passed on to the fleet.
ALLOWABLE_CASES = {
    "operator-in-use": lambda **more: online_pool(
        with_karpenter(online_pool(ami="ubuntu")), ami="ubuntu", fleet={"operator": {"version": "v26.3.3"}, **more}
    ),
    "add-on-missing": lambda **f: online(account(cluster=AUTO_MODE, add_ons={"vpc-cni": None}), fleet=f),
    "aws-auth-overwritten": lambda **f: online(
        account(cluster=replace(CLUSTER, authentication_mode="CONFIG_MAP", mapped_role_arns=())), fleet=f
    ),
    "node-repair-unsafe": lambda **f: online(account(add_ons={ADD_ON: AddOn("v1.7.0", "")}), node_repair=True, fleet=f),
    "monitoring-agent-starved": lambda **f: online(account(add_ons={ADD_ON: AddOn("v1.7.3", "")}), fleet=f),
    "node-role-shared": lambda **f: offline(
        node_role_arn=ROLE, fleet={"node_pools": {"b": group(node_role_arn=ROLE)}, **f}
    ),
    "security-groups-clash": lambda **f: online(
        account(tagged_security_groups=frozenset({"sg-2"})), security_group_ids=["sg-2"], fleet=f
    ),
    "tags-not-allowed": lambda **f: online_pool(
        replace(with_karpenter(), may_tag={"a": False}), provisioner="auto-mode", tags={"a": "b"}, fleet=f
    ),
    "user-data-ignored": lambda **f: offline_pool(ami="bottlerocket", user_data="settings.kubernetes.a = 1", fleet=f),
    "ami-unavailable": lambda **f: offline(ami="al2", kubernetes="1.33", fleet=f),
    "bottlerocket-too-old": lambda **f: offline(ami="bottlerocket", release="1.53.0", mps=2, fleet=f),
    "capacity-block-unsupported": lambda **f: offline(capacity="capacity-block", reservation_id=RESERVATION, fleet=f),
    "cuda-unsupported": lambda **f: offline(release="v20260714", min_cuda_version="13.1", fleet=f),
    "disk-limit": lambda **f: offline(disk_size=4, fleet=f),
    "driver-incompatible": lambda **f: offline("g7.2xlarge", ami="bottlerocket", release="1.69.0", fleet=f),
    "eks-limit": lambda **f: offline(taints=[f"t{n}" for n in range(50)], fleet=f),
    "gpu-unsupported": lambda **f: offline("g6f.large", ami="ubuntu", fleet=f),
    "image-mismatch": lambda **f: online(
        account(images={IMAGE: CustomImage("mine", "arm64", "/dev/xvda")}), image_id=IMAGE, fleet=f
    ),
    "karpenter-missing": lambda **f: online_pool(with_karpenter(class_fields={}), fleet=f),
    "kubernetes-skew": lambda **f: online(account(), kubernetes_version="1.36", fleet=f),
    "kubernetes-unsupported": lambda **f: offline(kubernetes="1.29", fleet=f),
    "mps-limit": lambda **f: offline(mps=49, fleet=f),
    "nvme-unavailable": lambda **f: offline("g5g.xlarge", local_nvme=True, fleet=f),
    "operator-version": lambda **f: offline(
        ami="ubuntu", kubernetes="1.32", fleet={"operator": {"version": "26.7.0"}, **f}
    ),
    "quota-too-low": lambda **f: online(account(quotas={"L-DB2E81BA": 0}), fleet=f),
    "mig-profile-ignored": lambda **f: offline("p4d.24xlarge", ami="bottlerocket", mig="4g.20gb", fleet=f),
    "release-broken": lambda **f: offline(ami="al2", kubernetes="1.32", release="1.32.1-20250224", fleet=f),
    "snapshot-unusable": lambda **f: online(
        account(snapshots={"snap-1": None}), ami="bottlerocket", disk_snapshot_id="snap-1", **f
    ),
    "release-not-found": lambda **f: online(
        account(parameters={MISSING_RELEASE: None}), release="1.35.0-20260101", fleet=f
    ),
    "type-not-offered": lambda **f: online(account(offerings={"g5.xlarge": frozenset()}), fleet=f),
}
ERROR_CASES = {
    "ambiguous-project": lambda: from_file("config: {'a:nodeGroups': {}, 'b:nodeGroups': {}}"),
    "ambiguous-value": lambda: from_file("config: {nodeGroups: {a: {minCudaVersion: 12.10}}}"),
    "ami-driverless": lambda: offline(ami="AL2023_x86_64_STANDARD"),
    "ami-not-found": lambda: online(account(images={IMAGE: None}), image_id=IMAGE),
    "architecture-mismatch": lambda: offline(["g5.xlarge", "g5g.xlarge"]),
    "controller-role-unknown": lambda: online_pool(
        with_karpenter(controller=KarpenterController("1.14.1", False, None))
    ),
    "node-role-not-admitted": lambda: online_pool(
        replace(with_karpenter(), cluster=replace(CLUSTER, authentication_mode="CONFIG_MAP"))
    ),
    "override-refused": lambda: online_pool(overrides={"node_class": {"role": "theirs"}}),
    "provisioner-changed": lambda: online_pool(with_karpenter(live=[live()])),
    "provisioner-unavailable": lambda: online_pool(with_karpenter(class_fields={}), provisioner="auto-mode"),
    "driver-not-managed": lambda: offline(driver_version="580.173.02"),
    "duplicate-key": lambda: offline(disk_size=100, diskSize=100),
    "efa-unsupported": lambda: offline(efa=True),
    "external-beside-operator": lambda: two(group(ami="ubuntu"), group(install="external")),
    "field-unsupported": lambda: offline(fips=True),
    "file-unreadable": lambda: from_file("config: ["),
    "install-impossible": lambda: offline(install="builtin"),
    "invalid-label": lambda: offline(labels={"team": ""}),
    "invalid-tag": lambda: offline(tags={"aws:owner": "me"}),
    "invalid-taint": lambda: offline(taints="a b=c"),
    "invalid-user-data": lambda: offline(ami="bottlerocket", user_data="echo hello"),
    "invalid-value": lambda: offline(disk_size="big"),
    "mig-unsupported": lambda: offline(mig="1g.5gb"),
    "missing-field": lambda: offline(None),
    "not-nvidia": lambda: offline("inf2.xlarge"),
    "operator-profiles-differ": lambda: two(group(ami="ubuntu"), group(install="operator")),
    "operator-values-conflict": lambda: offline(
        install="operator", fleet={"operator": {"values": {"driver": {"enabled": True}}}}
    ),
    "output-not-allowed": lambda: offline(ami=Deferred()),
    "reservation-mismatch": lambda: offline(capacity="spot", reservation_id=RESERVATION),
    "sharing-conflict": lambda: offline(mps=2, time_slicing=2),
    "size-range": lambda: offline(min_size=3, max_size=1),
    "subnets-unusable": lambda: online(account(private_subnets=())),
    "unknown-instance-type": lambda: offline("g5.xlarg"),
    "unknown-key": lambda: offline(disk_szie=100),
}
WARNING_CASES = {
    "user-data-changes-driver": lambda: offline(user_data="#!/bin/bash\ndnf -y upgrade\n"),
    "check-buys-nodes": lambda: online_pool(validation={"checks": [{"name": "a", "image": "a", "at_gate": True}]}),
    "budget-missing": lambda: online_pool(disruption_budgets=[{"nodes": 0, "reasons": ["Empty"]}]),
    "ami-end-of-life": lambda: offline(ami="al2", kubernetes="1.32"),
    "autoscaler-mixed-types": lambda: offline(["g5.xlarge", "g5.12xlarge"], max_size=3),
    "fast-start-ineffective": lambda: offline(fast_pull=True, disk_throughput=125),
    "driver-unlisted": lambda: offline(ami="ubuntu", driver_version="580.95.05"),
    "gate-needs-toleration": lambda: offline(install="external", validation={"gate": True}),
    "kubernetes-version-unknown": lambda: offline(kubernetes=None),
    "monitoring-agent-missing": lambda: online(account(add_ons={ADD_ON: None}), node_repair=True),
    "mirror-missing": lambda: offline(fleet={"registry_mirrors": {"nvcr.io": "mirror.example/nvcr"}}),
    "node-group-failed": lambda: online(account(live(status="CREATE_FAILED"))),
    "node-group-leftover": lambda: online(account(live(), live(serial=2))),
    "operator-unsupported-os": lambda: offline(ami="al2", kubernetes="1.32", install="operator"),
    "reservation-inactive": lambda: online(
        account(reservations={RESERVATION: Reservation("us-west-2a", "p5.48xlarge", 1, False)}), **P5_BLOCK
    ),
    "sharing-not-counted": lambda: online_pool(time_slicing=4),
    "taint-needs-toleration": lambda: offline_pool(install="external"),
    "unverified": lambda: offline("p3.2xlarge"),
}
CASES = ALLOWABLE_CASES | ERROR_CASES | WARNING_CASES


def test_every_code_has_a_case():
    assert sorted([*CASES, *COVERED_ELSEWHERE]) == sorted(CODES)
    assert ALLOWABLE_CASES.keys() == ALLOWABLE.keys() - COVERED_ELSEWHERE


def test_no_error_is_listed_as_only_a_warning():
    assert CODES.keys() > ONLY_WARNINGS
    assert not ONLY_WARNINGS & (ALLOWABLE_CASES | ERROR_CASES).keys()


def test_a_code_also_names_a_diagnosis_only_where_both_mean_the_same():
    assert CODES.keys() & TABLE.keys() <= {"device-plugin-doubled", "driver-incompatible", "type-not-offered"}


@pytest.mark.parametrize("code", CASES)
def test_a_case_raises_its_code_with_a_message_and_a_fix(code):
    plan = CASES[code]()
    assert verdict(plan, code) == ("warning" if code in WARNING_CASES else "error")
    assert plan.ok == (code in WARNING_CASES)
    assert re.fullmatch(r"[a-z]+(-[a-z]+)*", code)
    for found in plan.findings:
        assert found.path and found.message.endswith(".") and found.fix.endswith((".", "?"))
        assert "`" not in str(found)


@pytest.mark.parametrize("code", ALLOWABLE_CASES)
def test_allow_turns_an_error_that_depends_on_a_catalog_fact_into_a_warning(code):
    plan = CASES[code](allow=code)
    assert plan.ok and verdict(plan, code) == "warning"


def test_a_groups_allow_reaches_only_that_group():
    plan = two(group(mps=49, allow=["mps-limit"]), group(mps=49))
    assert [(found.severity, found.path) for found in plan.findings] == [
        ("warning", "node_groups.one.mps"),
        ("error", "node_groups.two.mps"),
    ]


def test_allow_cannot_lift_what_could_never_work():
    plan = offline(install="builtin", allow="install-impossible")
    assert errors(plan) == {"install-impossible"}
    assert "cannot be overridden with allow" in wording(plan)


def test_a_misspelt_allow_gets_the_nearest_code():
    assert "did you mean mps-limit?" in wording(offline(allow="mps-limits"))
