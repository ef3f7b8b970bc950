"""The five failures from which the project starts. The library prevents each; built wrong, each has its own cause."""

from .helpers import ONE_OF_EACH, causes, custom, diagnosis, fleet, nodes_of, operations, parts_on, statuses

AL2 = {"ami": "al2", "instanceTypes": ["g4dn.xlarge"]}
UBUNTU = {"ami": "ubuntu", "instanceTypes": ["g5.xlarge"]}

OPERATOR_VALUES = """
    def set_values(**changes):
        def change(props):
            props["values"] = props["values"].apply(
                lambda values: values | {key: values[key] | more for key, more in changes.items()}
            )
        tamper("Release", "", change)
"""


def assert_healthy(sandbox, stack, group="a"):
    assert statuses(stack)[group] == "passed"
    assert [parts_on(sandbox, node) for node in nodes_of(sandbox, group)] == [ONE_OF_EACH]
    assert sandbox.cluster.history.doubled() == []


def test_1_a_scoped_plugin_on_al2_gives_pods_their_gpu(sandbox):
    stack = custom(sandbox, {"a": AL2}, 'workload(deploy(), "a")', version="1.32")
    stack.up().check()
    assert_healthy(sandbox, stack)
    started = sandbox.cluster.history.of
    (workload,) = sandbox.cluster.wait_for(
        lambda: [e for e in started("pod-started") if e.labels.get("app") == "workload"]
    )
    assert {workload.node} == nodes_of(sandbox, "a")


def test_1_a_plugin_that_disagrees_with_the_toolkit_advertises_but_does_not_inject(sandbox):
    source = """
        def use_cdi(props):
            for variable in props["spec"]["template"]["spec"]["containers"][0]["env"]:
                if variable["name"] == "DEVICE_LIST_STRATEGY":
                    variable["value"] = "cdi-annotations"

        tamper("DaemonSet", "device-plugin", use_cdi)
        deploy()
    """
    result = custom(sandbox, {"a": AL2}, source, version="1.32").up()
    assert causes(result, "a") == {"gpu-not-injected"}
    assert "nvidia-smi" in diagnosis(result, "a")


def test_2_the_operator_leaves_the_toolkit_of_al2_alone(sandbox):
    stack = fleet(sandbox, {"a": {**AL2, "install": "operator"}}, version="1.32")
    assert "warning operator-unsupported-os" in stack.up().check().output
    assert_healthy(sandbox, stack)

    believed_al2023 = sandbox.aws.register_image("amazon-eks-gpu-node-1.32-v20251209-hardened")
    stack.set_config({"nodeGroups": {"a": {"instanceTypes": ["g4dn.xlarge"], "imageId": believed_al2023}}})
    refused = stack.up()
    assert "error image-mismatch" in refused.output
    assert "is Amazon Linux 2, not Amazon Linux 2023" in refused.output
    assert refused.changes == []


def test_2_the_operators_toolkit_is_too_new_for_al2(sandbox):
    source = OPERATOR_VALUES + '\n    set_values(toolkit={"enabled": True})\n    deploy()'
    result = custom(sandbox, {"a": {**AL2, "install": "operator"}}, source, version="1.32").up()
    assert causes(result, "a") == {"toolkit-too-new"}
    assert "Amazon Linux 2" in diagnosis(result, "a")


def with_host_driver(sandbox, **more):
    image = sandbox.aws.register_image("ubuntu-eks-24.04-with-nvidia", ships={"driver", "toolkit"}, driver="580.173.02")
    sandbox.cluster.inject("legacy-operator")
    return fleet(sandbox, {"a": {**UBUNTU, "imageId": image, "install": "operator", **more}})


def test_3_preinstalled_turns_the_operators_driver_and_toolkit_off(sandbox):
    stack = with_host_driver(sandbox, preinstalled=["driver", "toolkit"])
    stack.up().check()
    assert_healthy(sandbox, stack)


def test_3_a_second_driver_is_blamed_and_not_the_pods_that_wait_for_it(sandbox):
    result = with_host_driver(sandbox).up()
    assert causes(result, "a") == {"driver-conflict"}
    assert "nvidia-gpu-driver" in diagnosis(result, "a") or "nvidia-driver" in diagnosis(result, "a")
    assert "nvidia-device-plugin-daemonset" not in diagnosis(result, "a")


def test_4_a_driver_pin_is_refused_on_al2_and_brings_new_nodes_on_ubuntu(sandbox):
    stack = fleet(sandbox, {"a": {**AL2, "driverVersion": "580.173.02"}}, version="1.32")
    refused = stack.preview()
    assert "error driver-not-managed" in refused.output

    def drivers(version):
        stack.set_config({"nodeGroups": {"a": {**UBUNTU, "driverVersion": version}}})
        result = stack.up().check()
        return result, [node["driver_version"] for node in stack.outputs()["nodeGroups"]["a"]["validation"]["nodes"]]

    assert drivers("580.173.02")[1] == ["580.173.02"]
    result, running = drivers("595.91.07")
    assert running == ["595.91.07"]
    assert operations(result, "NodeGroup") == ["create", "delete"]
    assert_healthy(sandbox, stack)
    assert sandbox.cluster.history.stripped() == []


def test_4_the_operator_never_upgrades_a_host_driver(sandbox):
    source = (
        OPERATOR_VALUES
        + """
    from eks_gpu import GpuValidation

    set_values(driver={"enabled": True, "version": "580.173.02"})
    groups = deploy().node_groups
    for name, expected in {"pinned": {"driver_version": "580.173.02"}, "cuda": {"min_cuda_version": "13.0"}}.items():
        opts = pulumi.ResourceOptions(depends_on=[groups["a"].node_group])
        GpuValidation(name, cluster="ml", node_selector={"eks-gpu/group": "a"}, min_nodes=1, **expected, opts=opts)
    """
    )
    group = {**AL2, "install": "operator", "validation": False}
    result = custom(sandbox, {"a": group}, source, version="1.32").up("--continue-on-error")
    assert causes(result, "pinned") == {"driver-differs-from-pin"}
    assert causes(result, "cuda") == {"driver-too-old"}
    assert "570.172.08" in diagnosis(result, "pinned")


def test_5_bottlerocket_gets_no_plugin(sandbox):
    stack = fleet(sandbox, {"a": {"ami": "bottlerocket", "instanceTypes": ["g6.xlarge"]}})
    assert operations(stack.up().check(), "DaemonSet") == []
    assert_healthy(sandbox, stack)


def test_5_a_second_plugin_on_bottlerocket_fails(sandbox):
    group = {"ami": "bottlerocket", "instanceTypes": ["g6.xlarge"]}
    result = custom(sandbox, {"a": group}, 'static_plugin(deploy(preflight=False), "a")').up()
    assert causes(result, "a") == {"device-plugin-doubled"}
    assert "kube-system/static-plugin" in diagnosis(result, "a")
