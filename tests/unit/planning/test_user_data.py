"""User data, read back with the parsers of its formats."""

import shlex
import tomllib
from dataclasses import replace
from textwrap import indent

import pytest
import tomli_w
import yaml
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from .helpers import CLUSTER, IMAGE, account, errors, group, mime_parts, offline, online, online_fleet, wording

SEEDED = settings(
    derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=[HealthCheck.too_slow]
)
FAMILIES = ("al2", "al2023", "bottlerocket", "ubuntu")
NODE_CONFIG = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec: {kubelet: {config: {maxPods: 50}}}\n"
GATE_TAINT = "startup-taint.cluster-autoscaler.kubernetes.io/eks-gpu:NoSchedule"
PLUGIN = "[settings.kubelet-device-plugins.nvidia]\n"

TRICKY = [
    "\n",
    "\r",
    "'",
    '"',
    "\\",
    "$(x)",
    "`",
    " ",
    ",",
    "=",
    ":",
    "#",
    "é",
    "\u2028",
    "\nFrom ",
    "\n--eks-gpu-boundary--\n",
]
texts = st.lists(st.sampled_from(TRICKY) | st.text(max_size=3), max_size=6).map("".join)
names = st.text("abXY019", min_size=1, max_size=3)
words = st.sampled_from(["true", "no", "1.30", "1e3", "null", "0x1F", "a.b", "a_b-c"]) | names


def user_data(ami, facts=None, **fields):
    plan = online(facts or account(version="1.32"), "p4d.24xlarge", ami=ami, **fields)
    return plan.groups["a"].machine.user_data if plan.ok else None


def joined(ami, text):
    """The cluster's name, the labels and the taints with which the node would register."""
    if ami == "bottlerocket":
        table = tomllib.loads(text)["settings"]["kubernetes"]
        taints = {f"{key}={each}".replace("=:", ":") for key, all_of in table["node-taints"].items() for each in all_of}
        return table["cluster-name"], table["node-labels"], taints
    last = mime_parts(text)[-1][1]
    if ami == "al2023":
        spec = yaml.safe_load(last)["spec"]
        name, flags = spec["cluster"]["name"], spec["kubelet"]["flags"]
    else:
        command = shlex.split(last.partition("pipefail\n")[2])
        assert command[0] == "/etc/eks/bootstrap.sh"
        name, flags = command[1], command[command.index("--kubelet-extra-args") + 1].split()
    lists = {flag.partition("=")[0]: flag.partition("=")[2].split(",") for flag in flags}
    return name, dict(pair.split("=") for pair in lists["--node-labels"]), set(lists["--register-with-taints"])


@pytest.mark.parametrize("ami", FAMILIES)
@SEEDED
@given(key=words | words | texts, value=words | words | texts)
@example(key="example.com/a.b", value="1.30")
def test_a_taint_reaches_the_kubelet_unchanged_or_is_refused(ami, key, value):
    text = user_data(ami, image_id=IMAGE, taints=[{"key": key, "value": value, "effect": "NoExecute"}])
    if text is None:
        assert not (key + value).isalnum() or not (key + value).isascii() or not key
    else:
        taint = f"{key}={value}:NoExecute" if value else f"{key}:NoExecute"
        assert joined(ami, text)[2] == {"nvidia.com/gpu=true:NoSchedule", GATE_TAINT, taint}


@pytest.mark.parametrize("ami", FAMILIES)
@pytest.mark.parametrize("name", ["true", "1.30", "0x1F", "A_b.c"])
def test_the_librarys_labels_are_there_from_boot_as_text(ami, name):
    facts = account(cluster=replace(CLUSTER, version="1.32", name=name))
    node = online_fleet(facts, node_groups={name: group(ami=ami, image_id=IMAGE)}).groups[name]
    cluster, labels, _ = joined(ami, node.machine.user_data)
    assert (cluster, labels["eks-gpu/group"], labels["eks-gpu/generation"]) == (name, name, node.generation)
    assert labels.get("nvidia.com/gpu.deploy.operands") == (None if ami == "ubuntu" else "false")


@SEEDED
@given(ami=st.sampled_from(FAMILIES), key=words | texts, value=words | texts, field=st.sampled_from(["labels", "tags"]))
def test_labels_and_tags_pass_unchanged_or_are_refused_and_never_enter_user_data(ami, key, value, field):
    plan = online(account(version="1.32"), ami=ami, image_id=IMAGE, **{field: {key: value}})
    assert errors(plan) <= {"invalid-label", "invalid-tag", "invalid-value"}
    assert (
        plan.groups["a"].machine.user_data
        == online(account(version="1.32"), ami=ami, image_id=IMAGE).groups["a"].machine.user_data
    )
    if plan.ok and field == "labels":
        assert plan.groups["a"].machine.labels[key] == value


@SEEDED
@given(ami=st.sampled_from(["al2", "al2023", "ubuntu"]), custom=st.booleans(), body=texts)
@example(ami="al2", custom=False, body="\n--eks-gpu-boundary--\n")
@example(ami="al2023", custom=True, body="é\r\nFrom \r")
def test_a_script_survives_mime(ami, custom, body):
    script = f"#!/bin/sh\n{body}"
    text = user_data(ami, image_id=IMAGE if custom else None, user_data=script)
    if "\0" in body:
        assert text is None
    else:
        assert mime_parts(text)[0] == ("text/x-shellscript", script.replace("\r\n", "\n"))


@SEEDED
@given(body=texts)
def test_a_node_config_survives_mime(body):
    document = yaml.safe_load(NODE_CONFIG) | {"spec": {"containerd": {"config": body}}}
    written = yaml.safe_dump(document)
    text = user_data("al2023", user_data=written, local_nvme=True)
    if "eks-gpu-boundary" in written:
        assert text is None
    else:
        assert mime_parts(text)[0] == ("application/node.eks.aws", written)


@SEEDED
@given(key=texts, value=texts, custom=st.booleans())
def test_toml_survives_the_merge_or_is_refused(key, value, custom):
    given_toml = tomli_w.dumps({"settings": {"kernel": {"sysctl": {key: value}}}})
    text = user_data("bottlerocket", image_id=IMAGE if custom else None, user_data=given_toml, time_slicing=2)
    if text is None:
        assert not custom and '\\"' in given_toml
    else:
        assert tomllib.loads(text)["settings"]["kernel"] == {"sysctl": {key: value}}


@pytest.mark.parametrize("ami", ["al2", "al2023", "bottlerocket"])
def test_a_stock_image_needs_none_without_the_gate(ami):
    assert user_data(ami, validation={"gate": False}) == ""


@pytest.mark.parametrize(
    ("text", "kind", "starts"),
    [
        ("echo hello", "text/x-shellscript", "#!/bin/bash\necho hello"),
        ("\n#!/usr/bin/python3\nprint(1)", "text/x-shellscript", "#!/usr/bin/python3\n"),
        ("\ufeff#!/bin/sh\r\ntrue\r\n", "text/x-shellscript", "#!/bin/sh\ntrue\n"),
        ("cat > pod.yaml <<END\nkind: Pod\nEND", "text/x-shellscript", "#!/bin/bash\ncat"),
        (f"# Fewer pods.\n---\n{NODE_CONFIG}", "application/node.eks.aws", "# Fewer"),
        (f"\n{indent(NODE_CONFIG, '    ')}", "application/node.eks.aws", "\n    apiVersion"),
        ('{"apiVersion": "node.eks.aws/v1alpha1", "kind": "NodeConfig"}', "application/node.eks.aws", "{"),
    ],
)
def test_al2023_tells_a_script_from_a_node_config_as_people_write_them(text, kind, starts):
    (found, payload), _gate = mime_parts(user_data("al2023", user_data=text))
    assert found == kind and payload.startswith(starts)


@pytest.mark.parametrize(
    ("ami", "text"),
    [
        ("al2", NODE_CONFIG),
        ("al2", "#!/bin/bash\n/etc/eks/bootstrap.sh hunter2"),
        ("al2023", "#cloud-config\nruncmd: [hunter2]"),
        ("al2023", "MIME-Version: 1.0\n\nhunter2"),
        ("al2023", "[settings.kernel]\nlockdown = 'hunter2'"),
        ("al2023", "kind: Pod\nspec: !!timestamp hunter2"),
        ("al2023", "kind: NodeConfig\nspec: [hunter2"),
        ("al2023", f"{NODE_CONFIG}# hunter2 é"),
        ("al2023", "spec:\n" + "- " * 2000),
        ("ubuntu", "hunter2\n" * 3000),
        ("bottlerocket", "#!/bin/bash\nhunter2"),
        ("bottlerocket", "hunter2 = 1"),
        ("bottlerocket", "settings = 'hunter2'"),
        ("bottlerocket", "[settings.'hunter2.example']\na = 1"),
        ("bottlerocket", "[settings]\nmotd = 'say \"hunter2\"'"),
        ("bottlerocket", "[settings]\nmixed = [1, 'hunter2']"),
        ("bottlerocket", f"[settings{'.a' * 2000}]"),
        ("bottlerocket", f"{PLUGIN}enabled = false"),
        ("bottlerocket", f"{PLUGIN}time-slicing.rename-by-default = 'hunter2'"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_merged_is_refused_without_being_quoted(ami, text):
    plan = offline(kubernetes="1.32", ami=ami, user_data=text, time_slicing=2)
    assert errors(plan) == {"invalid-user-data"} and "hunter2" not in wording(plan)


@pytest.mark.parametrize(
    "fields",
    [
        {"tags": {"k": "hunter2!"}},
        {"tags": {"aws:k": "hunter2"}},
        {"tags": {"k": ["hunter2"]}},
        {"tags": "hunter2"},
        {"user_data": {"script": "hunter2"}},
        {"user_data": "hunter2\0"},
    ],
)
def test_no_finding_quotes_what_may_be_a_secret(fields):
    plan = offline(**fields)
    assert not plan.ok and "hunter2" not in wording(plan)


def test_under_external_the_user_configures_bottlerockets_plugin():
    text = user_data("bottlerocket", install="external", time_slicing=4, user_data=f"{PLUGIN}enabled = false")
    assert tomllib.loads(text) == {"settings": {"kubelet-device-plugins": {"nvidia": {"enabled": False}}}}


@pytest.mark.parametrize(("field", "strategy"), [("time_slicing", "time-slicing"), ("mps", "mps")])
def test_bottlerocket_shares_without_renaming(field, strategy):
    assert tomllib.loads(user_data("bottlerocket", **{field: 4}))["settings"]["kubelet-device-plugins"]["nvidia"] == {
        "device-sharing-strategy": strategy,
        strategy: {"replicas": 4, "rename-by-default": False},
    }


def test_bottlerocket_partitions_each_model_under_a_plain_table_header():
    plan = offline(["p4de.24xlarge", "p5.48xlarge"], ami="bottlerocket", mig="1g.10gb")
    assert tomllib.loads(plan.groups["a"].machine.user_data)["settings"]["kubelet-device-plugins"]["nvidia"] == {
        "device-partitioning-strategy": "mig",
        "mig": {"profile": {"a100.80gb": "1g.10gb", "h100.80gb": "1g.10gb"}},
    }


@pytest.mark.parametrize(
    ("ami", "image_id", "says"),
    [
        ("al2", None, "setup-local-disks raid0"),
        ("al2", IMAGE, "--local-disks raid0"),
        ("al2023", None, "strategy: RAID0"),
        ("bottlerocket", None, "ephemeral-storage"),
    ],
)
def test_local_disks(ami, image_id, says):
    assert says in user_data(ami, image_id=image_id, local_nvme=True)


@pytest.mark.parametrize(
    ("family", "cidr", "address"), [("ipv4", "172.20.0.0/16", "172.20.0.10"), ("ipv6", "fd00:1::/108", "fd00:1::a")]
)
def test_the_ip_family_and_the_dns_address_come_from_the_cluster(family, cidr, address):
    facts = account(cluster=replace(CLUSTER, version="1.32", ip_family=family, service_cidr=cidr))
    text = {ami: user_data(ami, facts, image_id=IMAGE) for ami in FAMILIES}
    assert f"--dns-cluster-ip {address} " in text["al2"] and f'cluster-dns-ip = "{address}"' in text["bottlerocket"]
    assert (f"--ip-family ipv6 --service-ipv6-cidr {cidr}" in text["ubuntu"]) == (family == "ipv6")
    assert yaml.safe_load(mime_parts(text["al2023"])[0][1])["spec"]["cluster"] == {
        "name": "ml",
        "apiServerEndpoint": "https://ml.example",
        "certificateAuthority": "Q0E=",
        "cidr": cidr,
    }
