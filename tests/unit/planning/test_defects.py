"""Known defects of NVIDIA's software: a new group is refused, and a deployed one is warned and left alone."""

from dataclasses import replace

import pytest

from eks_gpu.config.deferred import Deferred
from eks_gpu.planning.facts import AwsFacts

from .helpers import IMAGE, Parameters, account, deployed, errors, offline, online, verdict, wording

# NVIDIA's build matrix.
BUILT = {"22.04": {"535", "580", "595", "610"}, "24.04": {"580", "595", "610"}, "26.04": {"595", "610"}}
B200 = "p6-b200.48xlarge"
NODE_CONFIG = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\n"
DEFECTS = {
    "no driver image": ("driver-incompatible", "1.35", {"ami": "ubuntu", "driver_version": "535.309.01"}),
    "g7 before its driver": ("driver-incompatible", "1.35", {"types": "g7.2xlarge", "release": "1.35.6-20260820"}),
    "unknown NodeConfig key": ("user-data-ignored", "1.35", {"user_data": f"{NODE_CONFIG}spec: {{kubelet: {{a: 1}}}}"}),
    "no ib_umad": ("gpu-unsupported", "1.35", {"types": B200, "ami": "ubuntu"}),
    "old glibc": ("operator-version", "1.31", {"types": "p4d.24xlarge", "ami": "al2", "mig": "1g.5gb"}),
    "no g7 profile": ("operator-version", "1.31", {"types": "g7.2xlarge", "ami": "ubuntu", "mig": "1g.16gb"}),
}


@pytest.mark.parametrize(("code", "version", "fields"), DEFECTS.values(), ids=DEFECTS)
def test_a_new_group_is_refused_unless_that_is_allowed(code, version, fields):
    assert errors(offline(kubernetes=version, **fields)) == {code}
    assert errors(online(account(version=version), **fields)) == {code}
    assert verdict(offline(kubernetes=version, allow=code, **fields), code) == "warning"


@pytest.mark.parametrize(("code", "version", "fields"), DEFECTS.values(), ids=DEFECTS)
def test_a_deployed_group_and_its_successor_are_only_warned(code, version, fields):
    facts = account(deployed(online(account(version=version), allow=code, **fields)), version=version)
    same, successor = online(facts, **fields), online(facts, capacity="spot", **fields)
    assert (same.groups["a"].provisioning.is_new, successor.groups["a"].provisioning.is_new) == (False, True)
    assert (verdict(same, code), verdict(successor, code)) == ("warning", "warning")


@pytest.mark.parametrize(("code", "version", "fields"), DEFECTS.values(), ids=DEFECTS)
def test_nothing_is_refused_before_the_deployed_groups_are_known(code, version, fields):
    assert online(AwsFacts(online=True), kubernetes_version=version, **fields).ok


@pytest.mark.parametrize("release", BUILT)
@pytest.mark.parametrize("driver", ["535.309.01", "580.173.02", "580.178.04", "595.91.07", "610.57.04"])
def test_a_pinned_driver_must_be_built_for_the_ubuntu_release(release, driver):
    plan = offline(kubernetes="1.36", ami="ubuntu", release=release, driver_version=driver)
    assert plan.ok == (driver[:3] in BUILT[release])


@pytest.mark.parametrize("release", BUILT)
def test_only_a_driver_that_is_built_is_chosen(release):
    plan = offline("p3.2xlarge", "1.36", ami="ubuntu", release=release)
    assert plan.groups["a"].software.driver.version[:3] in BUILT[release]
    # The V100 needs 580 or older.
    assert errors(plan) == ({"driver-incompatible"} if release == "26.04" else set())
    assert plan.ok or "older Ubuntu" in wording(plan)


def test_a_deployed_group_keeps_a_driver_that_would_no_longer_be_chosen():
    fields = {"types": "p3.2xlarge", "ami": "ubuntu", "release": "26.04"}
    live = deployed(online(account(version="1.36"), allow="driver-incompatible", **fields))
    live = replace(live, tags={**live.tags, "eks-gpu/driver-version": "580.173.02"})
    plan = online(account(live, version="1.36"), **fields)
    assert (plan.groups["a"].software.driver.version, plan.groups["a"].provisioning.is_new) == ("580.173.02", False)
    assert verdict(plan, "driver-incompatible") == "warning"


def test_a_move_to_a_release_that_lacks_the_remembered_driver_is_refused():
    fields = {"ami": "ubuntu", "driver_version": "580.173.02"}
    facts = account(deployed(online(account(version="1.36"), **fields)), version="1.36")
    assert errors(online(facts, release="26.04", **fields)) == {"driver-incompatible"}


def test_an_ubuntu_image_that_the_catalog_denies_stops_only_a_new_group():
    fields = {"ami": "ubuntu", "release": "26.04", "kubernetes_version": "1.35"}
    facts = account(parameters=Parameters())
    assert errors(online(facts, **fields)) == {"ami-unavailable"}
    live = deployed(online(facts, allow="ami-unavailable", **fields))
    for known in (AwsFacts(online=True), replace(facts, live={"a": (live,)})):
        assert verdict(online(known, **fields), "ami-unavailable") == "warning"


@pytest.mark.parametrize(
    "fields", [{"image_id": IMAGE}, {"fleet": {"operator": {"values": {"driver": {"repository": "own.example"}}}}}]
)
def test_an_own_image_or_an_own_build_of_the_driver_may_work(fields):
    assert verdict(offline(ami="ubuntu", driver_version="535.309.01", **fields), "driver-incompatible") == "warning"


def test_the_user_data_in_the_fix_lifts_the_refusal():
    (found,) = offline(B200, ami="ubuntu").findings
    script = found.fix.splitlines()[1].strip()
    assert "linux-modules-extra" in script and "modules-load.d" in script
    assert offline(B200, ami="ubuntu", user_data=script).findings == ()


@pytest.mark.parametrize("fields", [{"image_id": IMAGE}, {"user_data": Deferred("an Output")}])
def test_modules_that_may_be_there_are_only_a_warning(fields):
    assert verdict(offline(B200, ami="ubuntu", **fields), "gpu-unsupported") == "warning"


def test_a_type_that_a_deployed_group_gains_is_refused():
    facts = account(deployed(online(account(), "p5.48xlarge", ami="ubuntu")))
    assert errors(online(facts, B200, ami="ubuntu")) == {"gpu-unsupported"}


@pytest.mark.parametrize(
    ("chart", "works"), [("v25.10.1", False), ("v26.3.1", False), ("v26.3.2", True), ("v26.3.3", True)]
)
def test_the_charts_whose_mig_manager_cannot_run_on_amazon_linux_2(chart, works):
    assert offline("p4d.24xlarge", "1.32", {"operator": {"version": chart}}, ami="al2", mig="1g.5gb").ok == works


@pytest.mark.parametrize(
    ("fields", "values"),
    [
        ({"ami": "al2023", "mig": "1g.5gb"}, {}),
        ({"ami": "al2", "install": "operator"}, {}),
        ({"ami": "al2", "mig": "1g.5gb"}, {"migManager": {"version": "v0.14.2"}}),
        ({"types": "g7.2xlarge", "ami": "ubuntu", "mig": "1g.16gb"}, {"migManager": {"config": {"name": "own"}}}),
    ],
)
def test_the_old_chart_is_accepted_where_its_mig_manager_works_or_is_not_needed(fields, values):
    fleet = {"operator": {"version": "v25.10.1", "values": values}}
    assert offline(**{"types": "p4d.24xlarge", "kubernetes": "1.32", "fleet": fleet, **fields}).ok
