"""What is known to fail is refused before a node is bought, and what runs already is not."""

import pytest

from .helpers import RESERVATION, account, deployed, offline, online, verdict, wording

HEADER = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\n"


@pytest.mark.parametrize(
    ("ami", "release", "expected"),
    [
        ("al2", "v20241115", "error"),
        ("al2023", "1.31.2-20241115", "error"),
        ("al2023", "v20241121", None),
        ("bottlerocket", "1.24.1", None),
        ("bottlerocket", "1.25.0", "error"),
        ("bottlerocket", "1.26.2-0a1b2c3d", "error"),
        ("bottlerocket", "1.27.0", None),
    ],
)
def test_a_release_with_a_known_defect_is_refused(ami, release, expected):
    assert verdict(offline(ami=ami, release=release, kubernetes="1.31"), "release-broken") == expected


def test_a_group_that_runs_such_a_release_and_its_successor_only_get_a_warning():
    fields = {"ami": "bottlerocket", "release": "1.26.2-0a1b2c3d"}
    facts = account(deployed(online(account(), allow="release-broken", **fields)))
    assert verdict(online(account(), **fields), "release-broken") == "error"
    assert verdict(online(facts, **fields), "release-broken") == "warning"
    assert verdict(online(facts, "g6.xlarge", **fields), "release-broken") == "warning"


@pytest.mark.parametrize(
    ("ami", "release", "expected"),
    [
        ("al2023", "v20251016", "error"),
        ("al2023", "v20251023", None),
        ("bottlerocket", "1.48.0", "error"),
        ("bottlerocket", "1.49.0", None),
    ],
)
def test_a_fractional_gpu_is_refused_on_a_release_that_cannot_license_it(ami, release, expected):
    assert verdict(offline("g6f.large", "1.33", ami=ami, release=release), "release-broken") == expected
    assert verdict(offline("g6.xlarge", "1.33", ami=ami, release=release), "release-broken") is None


def test_only_a_group_that_has_unlicensed_gpus_already_gets_a_warning_for_them():
    fields = {"ami": "bottlerocket", "release": "1.48.0-0a1b2c3d"}
    fractional = account(deployed(online(account(), "g6f.large", allow="release-broken", **fields)))
    whole = account(deployed(online(account(), "g6.xlarge", **fields)))
    assert verdict(online(fractional, "g6f.xlarge", **fields), "release-broken") == "warning"
    assert verdict(online(whole, "g6f.xlarge", **fields), "release-broken") == "error"


@pytest.mark.parametrize(
    ("instance", "profile", "release", "expected"),
    [
        ("p4d.24xlarge", "4g.20gb", None, "error"),
        ("p4de.24xlarge", "4g.40gb", None, "error"),
        ("p5.48xlarge", "4g.40gb", None, "error"),
        ("p5en.48xlarge", "4g.71gb", None, "error"),
        ("p6-b200.48xlarge", "4g.90gb", None, "error"),
        ("p6-b300.48xlarge", "4g.135gb", None, None),
        ("p6-b300.48xlarge", "3g.135gb", "1.51.0", "error"),
        ("p6-b300.48xlarge", "3g.135gb", "1.52.0", None),
        ("p4d.24xlarge", "1g.10gb", "1.39.1", "error"),
        ("p4d.24xlarge", "1g.10gb", "1.40.0", None),
        ("p4d.24xlarge", "1g.5gb", "1.39.1", None),
        ("g7e.24xlarge", "1g.24gb", "1.50.0", "error"),
        ("g7e.24xlarge", "4g.96gb", "1.51.0", None),
    ],
)
def test_a_mig_profile_that_bottlerocket_would_not_make_is_refused(instance, profile, release, expected):
    plan = offline(instance, "1.34", ami="bottlerocket", mig=profile, release=release)
    assert verdict(plan, "mig-profile-ignored") == expected
    assert plan.ok == (expected is None)
    assert offline(instance, "1.34", ami="al2023", mig=profile).groups["a"].validation.spec.mig_slice == profile


def test_only_a_group_that_has_such_a_profile_already_gets_a_warning_for_it():
    def plan(facts, mig, **fields):
        return online(facts, "p4d.24xlarge", ami="bottlerocket", mig=mig, **fields)

    same = account(deployed(plan(account(), "4g.20gb", allow="mig-profile-ignored")))
    other = account(deployed(plan(account(), "3g.20gb")))
    assert verdict(plan(same, "4g.20gb"), "mig-profile-ignored") == "warning"
    assert verdict(plan(other, "4g.20gb"), "mig-profile-ignored") == "error"


@pytest.mark.parametrize(
    ("spec", "expected", "advice"),
    [
        ("kubelet: {flags: --max-pods=20}", "error", "spec.kubelet.flags must be a list"),
        ("kubelet: {flags: [{hunter2: 1}]}", "error", "each item of spec.kubelet.flags must be text"),
        ("containerd: {config: {hunter2: 1}}", "error", "spec.containerd.config must be text"),
        ("featureGates: {InstanceIdNodeName: 'true'}", "error", "true or false"),
        ("instance: {environment: {default: {hunter2: 80}}}", "error", "put it in quotes"),
        ("kublet: {flags: []}", "error", "did you mean kubelet?"),
        ("kubelet: {config: {maxPods: 20, any: [1]}, flags: ['--v=2'], maxPodsExpression: '20'}", None, ""),
        ("instance: {localStorage: {strategy: RAID0, disabledMounts: [SOCI]}}, cluster: {name: 2026-01-01}", None, ""),
        ("kubelet: null", None, ""),
        ("instance: {environment: {default: {WINDOW: 22:30, SEP: =}}}, featureGates: {FastImagePull: y}", None, ""),
        ("cluster: {name: !!bool maybe}", "error", "plain YAML"),
        ("cluster: {name: !!int ''}", "error", "plain YAML"),
    ],
)
def test_a_node_config_is_checked_against_nodeadms_types(spec, expected, advice):
    plan = offline(user_data=f"{HEADER}spec: {{{spec}}}")
    assert verdict(plan, "user-data-ignored" if "kublet" in spec else "invalid-user-data") == expected
    assert advice in wording(plan) and "hunter2" not in wording(plan)


def test_a_node_config_that_contradicts_fast_pull_gets_a_warning():
    off = HEADER + "spec: {featureGates: {FastImagePull: false}}"
    assert verdict(offline(user_data=off), "invalid-user-data") is None
    assert verdict(offline(user_data=off, fast_pull=True), "invalid-user-data") == "warning"
    assert verdict(offline(user_data=HEADER + "# FastImagePull: false", fast_pull=True), "invalid-user-data") is None


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"types": "g5"}, "list some of g5.xlarge"),
        ({"types": "g5g.xlarge", "ami": "AL2_x86_64_GPU", "kubernetes": "1.32"}, "arm64.\n  Fix: set ami to al2023"),
        ({"placement_group": True, "reservation_id": RESERVATION}, "the reservation's own placement group"),
        ({"install": "operator", "fleet": {"operator": {"values": {"devicePlugin": {"enabled": False}}}}}, "For DRA"),
    ],
)
def test_the_answer_names_the_way_that_works(fields, advice):
    assert advice in wording(offline(**fields))
