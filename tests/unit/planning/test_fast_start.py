"""`fast_pull`, `disk_snapshot_id`, `user_data` in parts, and zone ids."""

import base64
import json
import tomllib

import pytest
import yaml

from eks_gpu.planning.facts import Reservation, Snapshot, Subnet
from eks_gpu.planning.provision.pool.manifests import serving_objects

from .helpers import (
    RESERVATION,
    account,
    built,
    deployed,
    errors,
    mime_parts,
    offline,
    offline_pool,
    online,
    online_pool,
    verdict,
    wording,
)

SNAPSHOT = "snap-0123456789abcdef0"
NODE_CONFIG = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec: {kubelet: {config: {maxPods: 20}}}\n"
SCRIPT = "#!/bin/bash\necho één\n"


def settings(plan):
    return tomllib.loads(built(plan).machine.user_data)["settings"]


def mime(*parts, end="--B--\n"):
    body = "".join(f"--B\nContent-Type: {kind}\n\n{text}\n" for kind, text in parts)
    return f'MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary="B"\n\n{body}{end}'


@pytest.mark.parametrize("plan", [offline, offline_pool])
def test_al2023_gets_the_feature_gate_and_a_fast_disk(plan):
    machine = built(plan(fast_pull=True)).machine
    assert yaml.safe_load(mime_parts(machine.user_data)[-1][1])["spec"]["featureGates"] == {"FastImagePull": True}
    assert [disk.throughput for disk in machine.disks] == [600]


@pytest.mark.parametrize("plan", [offline, offline_pool])
def test_bottlerocket_gets_soci_with_tuning_that_the_user_may_override(plan):
    mine = "[settings.container-runtime-plugins.soci-snapshotter.parallel-pull-unpack]\ndiscard-unpacked-layers = false"
    found = settings(plan(ami="bottlerocket", fast_pull=True, user_data=mine))
    soci = found["container-runtime-plugins"]["soci-snapshotter"]
    assert (found["container-runtime"], soci["pull-mode"]) == ({"snapshotter": "soci"}, "parallel-pull-unpack")
    tuning = soci["parallel-pull-unpack"]
    assert (tuning["max-concurrent-downloads-per-image"], tuning["discard-unpacked-layers"]) == (20, False)
    assert settings(plan(ami="bottlerocket", fast_pull=True)) != found


@pytest.mark.parametrize("fast_pull", [False, True])
def test_the_local_disks_hold_socis_folder_only_with_fast_pull(fast_pull):
    commands = settings(offline(ami="bottlerocket", local_nvme=True, fast_pull=fast_pull))["bootstrap-commands"]
    assert ("/var/lib/soci-snapshotter" in commands["local-nvme"]["commands"][1]) == fast_pull


@pytest.mark.parametrize(
    ("plan", "fields", "code", "expected"),
    [
        (offline, {"ami": "ubuntu"}, "field-unsupported", "error"),
        (offline, {"ami": "al2", "kubernetes": "1.32"}, "field-unsupported", "error"),
        (offline_pool, {"provisioner": "auto-mode"}, "field-unsupported", "error"),
        (offline, {"release": "v20250807"}, "field-unsupported", "error"),
        (offline, {"release": "v20250813"}, "field-unsupported", None),
        (offline, {"ami": "bottlerocket", "release": "1.43.0"}, "bottlerocket-too-old", "error"),
        (offline, {"ami": "bottlerocket", "release": "1.44.0", "local_nvme": True}, "fast-start-ineffective", None),
        (
            offline_pool,
            {"ami": "bottlerocket", "release": "1.45.0", "local_nvme": True},
            "fast-start-ineffective",
            "warning",
        ),
        (offline, {"release": "v20251120", "local_nvme": True}, "fast-start-ineffective", "warning"),
        (offline, {"disk_throughput": 125, "local_nvme": True}, "fast-start-ineffective", None),
        (offline, {"types": "g6f.large"}, "fast-start-ineffective", "warning"),
        (offline, {"ami": "bottlerocket", "disk_snapshot_id": SNAPSHOT}, "fast-start-ineffective", "warning"),
    ],
)
def test_the_limits_of_fast_pull(plan, fields, code, expected):
    assert verdict(plan(fast_pull=True, **fields), code) == expected


def test_fast_pull_is_refused_for_a_group_that_remembers_a_release_without_it():
    facts = account(deployed(online(account(), ami="bottlerocket"), release="1.40.0-0a1b2c3d"))
    assert online(facts, ami="bottlerocket").ok
    assert errors(online(facts, ami="bottlerocket", fast_pull=True)) == {"bottlerocket-too-old"}
    older = account(deployed(online(account(version="1.34"), ami="bottlerocket"), release="1.40.0-0a1b2c3d"))
    assert online(older, ami="bottlerocket", fast_pull=True, kubernetes_version="1.35").ok


def test_a_snapshot_goes_on_the_data_volume_alone():
    fields = {"ami": "bottlerocket", "disk_snapshot_id": SNAPSHOT}
    disks = built(offline(**fields)).machine.disks
    assert [(each.snapshot_id, each.throughput) for each in disks] == [(None, None), (SNAPSHOT, 600)]
    mappings = serving_objects(built(offline_pool(**fields)))[0]["spec"]["blockDeviceMappings"]
    assert {each["deviceName"]: each["ebs"].get("snapshotID") for each in mappings} == {
        "/dev/xvda": None,
        "/dev/xvdb": SNAPSHOT,
    }
    assert errors(offline(disk_snapshot_id=SNAPSHOT)) == {"field-unsupported"}
    assert verdict(offline(**fields, local_nvme=True), "fast-start-ineffective") == "warning"


@pytest.mark.parametrize(
    ("snapshot", "advice"),
    [(Snapshot(200, "completed"), None), (Snapshot(300, "completed"), "to 300"), (Snapshot(9, "pending"), "pending")],
)
def test_a_snapshot_must_be_complete_and_fit_the_volume(snapshot, advice):
    plan = online(account(snapshots={SNAPSHOT: snapshot}), ami="bottlerocket", disk_snapshot_id=SNAPSHOT)
    assert advice in wording(plan) and not plan.ok if advice else plan.ok


def test_a_pools_record_has_no_trace_of_the_fields_while_they_are_unset():
    arguments = json.loads(built(online_pool()).provisioning.node_class.record)["arguments"]
    assert not arguments.keys() & {"fast_pull", "disk_snapshot_id", "node_policy_arns"}


def test_policies_need_a_role_that_the_library_creates():
    policy, role = "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess", "arn:aws:iam::111122223333:role/own"
    assert offline(node_policy_arns=policy).ok
    assert errors(offline(node_policy_arns=[policy], node_role_arn=role)) == {"field-unsupported"}
    assert errors(offline(node_policy_arns=["AmazonS3ReadOnlyAccess"])) == {"invalid-value"}


ENCODED = "text/x-shellscript\nContent-Transfer-Encoding: base64", base64.b64encode(SCRIPT.encode()).decode()


@pytest.mark.parametrize(
    "written",
    [
        mime(("text/x-shellscript", SCRIPT), ("application/node.eks.aws", NODE_CONFIG)),
        "\ufeff\n" + mime(ENCODED, ("application/node.eks.aws", NODE_CONFIG)).replace("\n", "\r\n"),
        [mime(("text/x-shellscript; charset=us-ascii", SCRIPT), end=""), "", NODE_CONFIG],
    ],
)
def test_a_mime_document_gives_the_same_as_a_list_of_its_parts(written):
    as_list = built(offline(user_data=[SCRIPT, NODE_CONFIG], validation=False)).machine.user_data
    assert mime_parts(as_list) == [("text/x-shellscript", SCRIPT), ("application/node.eks.aws", NODE_CONFIG)]
    assert built(offline(user_data=written, validation=False)).machine.user_data == as_list


def test_a_list_of_one_part_rolls_no_node_that_had_the_part_alone():
    assert built(offline(user_data=[SCRIPT])).machine == built(offline(user_data=SCRIPT)).machine


def test_cloud_config_is_passed_on_in_a_mime_part():
    part = ("text/cloud-config", "packages: [jq]")
    assert mime_parts(built(offline(user_data=mime(part), validation=False)).machine.user_data) == [part]


@pytest.mark.parametrize(
    "written",
    [
        mime(("text/x-shellscript", "echo hunter2")).replace('"B"', '"other"'),
        mime(("text/x-include-url", "https://hunter2")),
        mime(("text/x-shellscript", "#!/bin/bash\n/etc/eks/bootstrap.sh hunter2")),
        mime(("text/x-shellscript\nContent-Transfer-Encoding: base64", "/w==")),
        mime(("application/node.eks.aws", "hunter2")),
        mime(("text/x-shellscript", "echo hunter2")).replace("\n", "\n    "),
        mime(("text/x-shellscript", "true")) + "Content-Type: text/x-shellscript\n\necho hunter2\n",
        ["echo hunter2\n" * 700] * 2,
    ],
)
def test_parts_that_cannot_be_merged_are_refused_without_being_quoted(written):
    plan = offline(user_data=written)
    assert errors(plan) == {"invalid-user-data"} and "hunter2" not in wording(plan)


def test_an_encoded_part_cannot_replace_the_gates_taint():
    encoded = base64.b64encode(b"#!/bin/bash\nFLAGS=--register-with-taints=a").decode()
    assert errors(offline(user_data=mime((ENCODED[0], encoded)), validation={"gate": True})) == {"invalid-user-data"}


def test_bottlerockets_parts_are_merged_unless_they_disagree():
    parts = ["[settings.kernel]\nlockdown = 'none'", "[settings.kernel.sysctl]\na = '1'"]
    assert settings(offline(ami="bottlerocket", user_data=parts, validation=False)) == {
        "kernel": {"lockdown": "none", "sysctl": {"a": "1"}}
    }
    plan = offline(ami="bottlerocket", user_data=[*parts, "settings.kernel.lockdown = 'integrity'"])
    assert "settings.kernel.lockdown has two values" in wording(plan)


# In an older account, zone a is not az1.
WITH_IDS = {
    f"subnet-{letter}": Subnet(f"us-west-2{letter}", "vpc-1", zone_id=f"usw2-az{number}")
    for letter, number in zip("abc", "213", strict=True)
}


def test_a_zone_id_chooses_the_accounts_zone_and_replaces_no_group_that_named_it():
    first = online(account(subnets=WITH_IDS), zones=["us-west-2b"])
    second = built(online(account(deployed(first), subnets=WITH_IDS), zones=["USW2-AZ1"]))
    assert (second.machine.network.subnet_ids, second.provisioning.is_new) == (("subnet-b",), False)
    assert errors(online(account(subnets=WITH_IDS), zones=["usw2-az4"])) == {"subnets-unusable"}


@pytest.mark.parametrize(("zone", "fits"), [("usw2-az1", True), ("usw2-az2", False)])
def test_a_zone_id_is_compared_with_a_reservations_zone(zone, fits):
    facts = account(subnets=WITH_IDS, reservations={RESERVATION: Reservation("us-west-2b", "g5.xlarge", 4, True)})
    assert online(facts, zones=[zone], reservation_id=RESERVATION).ok == fits
