"""Pulumi prints a program's error under the stack, so the error itself must name its component."""

import pulumi
import pytest

from eks_gpu import ConfigError, GpuFleet, GpuNodeGroup, GpuNodePool, GpuValidation, Karpenter
from eks_gpu.catalog.codes import error
from eks_gpu.kube.kubeconfig import UnusableKubeconfigError
from eks_gpu.resources.errors import joined, report_findings
from eks_gpu.resources.provision.managed.retirement import Retirement
from eks_gpu.testing import Mocks

from .mocks import run
from .test_unread import unreachable

G5 = {"instance_types": ["g5.xlarge"]}
ARGUMENTS = {
    GpuFleet: {"node_groups": {"g": G5}},
    GpuNodeGroup: G5,
    GpuNodePool: G5,
    GpuValidation: {"node_selector": {"team": "ml"}},
    Karpenter: {},
}
FAULT = error("retirement-refused", "", "It failed.", "mend it.")


def declare(kind, name="second", **changes):
    return kind(name, **{"cluster": "ml", **ARGUMENTS[kind], **changes})


def headings(mocks, program):
    with pytest.raises(ConfigError) as raised:
        mocks.run(program)
    return [line for line in str(raised.value).splitlines() if line.startswith("Found")]


class WithoutOneCluster(Mocks):
    def call(self, args):
        if args.token.endswith(":getCluster") and args.args["name"] == "gone":
            return {}, [("name", "no such cluster")]
        return super().call(args)


@pytest.mark.parametrize("kind", ARGUMENTS)
@pytest.mark.parametrize("fault", [{"colour": "red"}, {"cluster": 7}, {"cluster": "gone"}], ids=str)
def test_a_wrong_argument_or_a_failed_lookup_names_its_component_among_others(kind, fault):
    def program():
        declare(GpuNodeGroup, "first")
        declare(kind, **fault)
        declare(GpuNodeGroup, "third")

    assert headings(WithoutOneCluster(), program) == [f"Found 1 error in {kind.__name__} second."]


@pytest.mark.parametrize("kind", [GpuFleet, GpuNodeGroup, GpuNodePool, GpuValidation])
def test_an_unreadable_cluster_names_the_component(kind):
    (heading,) = headings(unreachable(UnusableKubeconfigError("no aws")), lambda: declare(kind))
    assert heading.endswith(f" in {kind.__name__} second.")


def test_an_error_of_the_final_plan_names_its_component_and_keeps_its_flat_path():
    def program():
        declare(GpuNodeGroup, "first")
        declare(GpuNodeGroup, subnet_ids=pulumi.Output.from_input(["sg-1"]))

    with pytest.raises(ConfigError, match=r"^Found 1 error in GpuNodeGroup second\.") as raised:
        Mocks().run(program)
    assert [each.path for each in raised.value.findings] == ["subnet_ids[0]"]


def test_incomplete_mocks_name_the_component():
    with pytest.raises(ConfigError, match=r"in GpuNodeGroup second\.\n\nerror mocks-incomplete"):
        run(lambda: declare(GpuNodeGroup), getCluster=lambda _: {"name": "ml"})


@pytest.mark.parametrize("faulty", ["first", "second"])
def test_a_check_that_one_component_runs_for_all_names_the_one_at_fault(faulty, monkeypatch):
    async def check(self, _):
        self.group.report([FAULT] if self.group.draft.name == faulty else [])

    monkeypatch.setattr(Retirement, "check", check)
    found = headings(Mocks(), lambda: [declare(GpuNodeGroup, name) for name in ("first", "second")])
    assert found == [f"Found 1 error in GpuNodeGroup {faulty}."]


def test_errors_that_are_raised_together_each_stay_under_their_component():
    def program():
        first, second, errors = declare(GpuFleet, "first"), declare(GpuNodeGroup), []
        for component in (first, second, first):
            with pytest.raises(ConfigError) as raised:
                report_findings([FAULT], component)
            errors.append(raised.value)
        raise joined(errors)

    expected = ["Found 2 errors in GpuFleet first.", "Found 1 error in GpuNodeGroup second."]
    assert headings(Mocks(), program) == expected


def test_an_error_after_a_component_is_not_blamed_on_it():
    def program():
        declare(GpuNodeGroup)
        raise ConfigError([FAULT])

    assert headings(Mocks(), program) == ["Found 1 error."]
