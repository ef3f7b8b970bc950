"""A deployed pool: what serves, what has been proven, what a change costs, and whether the pool is alive."""

import json
from dataclasses import replace

import pytest

from eks_gpu.catalog.instances import CATALOG
from eks_gpu.planning.facts import LiveObject, PoolNode, Reservation
from eks_gpu.planning.provision.needed_objects import Needed, troubles
from eks_gpu.planning.provision.pool import manifests
from eks_gpu.planning.provision.pool.model import PLACEHOLDERS, Attachments
from eks_gpu.planning.provision.pool.standing import PROOF_ANNOTATION

from .helpers import PASS, RESERVATION, built, errors, online_pool, verdict, with_karpenter, wording
from .test_pools import ROLE, node_class, would_drift

POLICY = "arn:aws:iam::111122223333:policy/models"
ROW = {"name": "node-1", "status": "passed"}
RESERVED = {"reservation_id": RESERVATION, "zones": "us-west-2a"}
MIRRORS = {"registry_mirrors": {"nvcr.io": "mirror.example/nvcr"}}
G_QUOTA = "L-DB2E81BA"


def node(plan, instance_type="g5.xlarge", capacity_type="on-demand", **fields):
    pool = built(plan)
    return PoolNode(pool.provisioning.node_class.name, pool.generation, instance_type, capacity_type, **fields)


def own(plan):
    return plan.groups["a"].provisioning


def with_live(facts, **changes):
    return replace(facts, pools=replace(facts.pools, live={"a": replace(facts.pools.live["a"], **changes)}))


def with_serving_class(facts, **changes):
    serving = replace(facts.pools.live["a"].serving, **changes)
    return with_live(facts, serving=serving, in_use=(serving,))


def with_reservation(facts, count):
    return replace(facts, reservations={RESERVATION: Reservation("us-west-2a", "g5.xlarge", count, active=True)})


def said(plan, code):
    return next((each.message for each in plan.findings if each.code == code), None)


def test_a_template_that_serves_and_has_passed_needs_no_canary_even_in_a_full_reservation():
    first = online_pool(**RESERVED)
    facts = with_reservation(with_karpenter(first, nodes=[node(first, capacity_type="reserved")]), 1)
    plan = online_pool(facts, **RESERVED, max_size=3)
    assert (plan.ok, own(plan).needs_canary, own(plan).earlier_pass) == (True, False, PASS)


@pytest.mark.parametrize(
    "change",
    [
        {"labels": {"team": "ml"}},
        {"types": ["g5.xlarge", "g5.2xlarge"]},
        {"min_cuda_version": "12.4"},
        {"validation": {"revision": "2"}},
        {"validation": {"image": "example.com/python:3"}},
        {"fleet": MIRRORS},
    ],
)
def test_a_pass_does_not_hold_for_another_template_or_other_checks(change):
    first = online_pool()
    nodes = [node(first, passed=ROW, passed_settings="settings")]
    plan = online_pool(with_karpenter(first, nodes=nodes), **change)
    assert own(plan).needs_canary and own(plan).is_change


@pytest.mark.parametrize(
    ("fields", "is_edited", "is_proof"),
    [
        ({}, False, True),
        ({}, True, False),
        ({"passed": None}, False, False),
        ({"passed_settings": "earlier"}, False, False),
        ({"is_drifted": True}, False, False),
        ({"is_leaving": True}, False, False),
        ({"node_class": "another"}, False, False),
    ],
)
def test_only_a_node_of_the_serving_template_and_settings_proves_it(fields, is_edited, is_proof):
    first = online_pool()
    nodes = [replace(node(first, passed=ROW, passed_settings="settings"), **fields)]
    report = own(
        online_pool(with_live(with_karpenter(first, nodes=nodes, report=None), is_edited=is_edited))
    ).earlier_pass
    assert (report and report["nodes"]) == ([ROW] if is_proof else None)


@pytest.mark.parametrize(
    ("change", "fields", "back", "needs_canary"),
    [
        ({"disk_size": 300}, {}, {}, False),
        ({"labels": {"team": "ml"}}, {"is_drifted": True}, {}, False),
        # The node is one of the newer template, which has the same class.
        ({"labels": {"team": "ml"}}, {}, {}, True),
        ({"disk_size": 300}, {"is_leaving": True}, {}, True),
        ({"disk_size": 300}, {"is_held": True}, {}, True),
        ({"disk_size": 300}, {}, {"min_cuda_version": "12.4"}, True),
        ({"disk_size": 300}, {}, {"labels": {"team": "ml"}}, True),
    ],
)
def test_going_back_to_a_template_whose_nodes_still_serve_needs_no_room(change, fields, back, needs_canary):
    first = online_pool()
    nodes = [node(first, **fields)]
    second = online_pool(with_karpenter(first, nodes=nodes), **change)
    unchanged = online_pool(with_karpenter(first, second, nodes=nodes), **change)
    plan = online_pool(replace(with_karpenter(first, unchanged, nodes=nodes), quotas={G_QUOTA: 4}), **back)
    assert own(plan).needs_canary == needs_canary
    assert needs_canary or plan.ok


@pytest.mark.parametrize(("count", "is_proof"), [(1, True), (2, False)])
def test_a_pass_under_a_release_without_records_counts_only_where_there_is_no_room(count, is_proof):
    first = online_pool(**RESERVED)
    facts = with_reservation(with_karpenter(first, nodes=[node(first, capacity_type="reserved", passed=ROW)]), count)
    del facts.pools.live["a"].annotations[PROOF_ANNOTATION]
    plan = online_pool(facts, **RESERVED)
    assert (plan.ok, own(plan).is_change, bool(own(plan).earlier_pass)) == (True, False, is_proof)


@pytest.mark.parametrize(
    ("reservations", "fields", "has_ended"),
    [
        ({RESERVATION: None}, {}, True),
        ({RESERVATION: None}, {"capacity": ["reserved", "on-demand"]}, False),
        ({}, {}, False),
    ],
)
def test_a_pass_stops_counting_once_the_pools_only_capacity_has_ended(reservations, fields, has_ended):
    facts = with_karpenter(online_pool(**RESERVED, **fields))
    plan = online_pool(replace(facts, reservations=reservations), **RESERVED, **fields)
    assert (own(plan).needs_canary, bool(own(plan).ended_reservation)) == (False, has_ended)


def test_a_full_reservation_whose_nodes_have_yet_to_pass_is_not_validated_and_no_error():
    first = online_pool(**RESERVED)
    facts = with_reservation(with_karpenter(first, nodes=[node(first, capacity_type="reserved")], report=None), 1)
    plan = online_pool(facts, **RESERVED)
    assert plan.ok and not built(plan).validation.spec.canary


@pytest.mark.parametrize(
    ("fields", "change", "expected"),
    [
        ({}, {}, "error"),
        ({"is_held": True}, {}, None),
        ({"is_leaving": True}, {}, None),
        ({}, {"capacity": ["reserved", "on-demand"]}, None),
        ({}, {"validation": {"canary": False}}, None),
    ],
)
def test_a_change_with_no_room_in_the_reservation_is_refused(fields, change, expected):
    first = online_pool(**RESERVED)
    nodes = [node(first, capacity_type="reserved"), node(first, capacity_type="reserved", **fields)]
    plan = online_pool(with_reservation(with_karpenter(first, nodes=nodes), 2), **RESERVED, disk_size=300, **change)
    assert verdict(plan, "reservation-full") == expected


@pytest.mark.parametrize(
    ("other", "change", "is_refused"),
    [
        ({}, {"disk_size": 300}, True),
        ({}, {"validation": {"revision": "2"}}, True),
        ({}, {}, False),
        ({"is_held": True}, {"disk_size": 300}, False),
        ({"capacity_type": "spot"}, {"disk_size": 300}, False),
    ],
)
def test_the_pools_own_nodes_count_against_the_canarys_quota(other, change, is_refused):
    fields = {"types": ["g5.xlarge", "g5.2xlarge"], "max_size": 2}
    first = online_pool(**fields)
    facts = with_karpenter(first, nodes=[node(first, "g5.2xlarge"), node(first, **other)])
    plan = online_pool(replace(facts, quotas={G_QUOTA: 8 + 4 + 3}), **fields, **change)
    assert ("quota-too-low" in errors(plan)) == is_refused


def test_what_serves_is_read_from_the_node_pool_and_not_from_a_class_that_a_failed_change_has_rewritten():
    first, failed = online_pool(node_policy_arns=[POLICY]), online_pool(min_cuda_version="12.4")
    facts = with_serving_class(with_karpenter(first), record=own(failed).node_class.record)
    (earlier,) = online_pool(facts, disk_size=300).retiring
    assert (earlier.machine.policy_arns, earlier.validation.spec.min_cuda_version) == ((POLICY,), None)


def test_a_deleted_class_or_node_pool_keeps_its_image():
    first = online_pool()
    facts = with_karpenter(first, newest="20270105")
    for broken in (with_live(facts, serving=None, in_use=()), with_live(facts, annotations={}, is_deleted=True)):
        assert not would_drift(first, online_pool(broken))
    assert verdict(online_pool(broken), "object-missing") == "warning"


@pytest.mark.parametrize("is_terminating", [True, False])
def test_a_class_that_can_launch_no_more_gets_a_successor_with_a_canary_and_stays_for_its_nodes(is_terminating):
    first = online_pool()
    name = own(first).node_class.name
    facts = with_serving_class(with_karpenter(first, nodes=[node(first)]), is_terminating=is_terminating)
    if not is_terminating:
        facts = replace(facts, pools=replace(facts.pools, outdated_classes=frozenset({name})))
    second = online_pool(facts)
    assert own(second).node_class.name != name and own(second).needs_canary
    assert [each.provisioning.node_class.name for each in second.retiring] == [name]
    assert "replaces 1 of the pool's 1 nodes" in wording(second)
    for later in (with_karpenter(first, second), with_karpenter(second)):
        assert not own(online_pool(later)).is_change


@pytest.mark.parametrize(
    ("change", "fits"),
    [
        ({}, True),
        ({"role_name": "new"}, False),
        ({"security_group_ids": ("sg-new",)}, False),
        ({"placement_group": "new"}, False),
    ],
)
def test_a_replaced_role_or_group_is_told_from_the_one_that_a_class_has(change, fits):
    attachments = Attachments("role", ("sg-efa",), "placement")
    spec = own(online_pool(types="p5.48xlarge", efa=True, placement_group=True)).node_class.spec(attachments)
    assert replace(attachments, **change).are_those_of(spec) == fits


def test_an_earlier_form_of_a_type_that_is_unknown_now_keeps_its_placement_group_and_its_driver():
    fields = {"types": "p9.48xlarge", "efa": True, "placement_group": True, "ami": "ubuntu"}
    newer = {"p9.48xlarge": replace(CATALOG["p5.48xlarge"], name="p9.48xlarge")}
    first = online_pool(replace(with_karpenter(), instance_types=newer), **fields)
    (earlier,) = online_pool(replace(with_karpenter(first), subnets={})).retiring
    assert earlier.provisioning.placement_key == own(first).placement_key
    assert (earlier.generation, earlier.software.driver) == (built(first).generation, built(first).software.driver)


@pytest.mark.parametrize(
    "arguments", [{"ami": "retired"}, {"instance_types": []}, {"time_slicing": "refused now"}, None]
)
def test_an_earlier_form_that_cannot_be_planned_stops_the_update(arguments):
    first, second = online_pool(time_slicing=2), online_pool(disk_size=300)
    facts = with_karpenter(first, second, nodes=[node(first)])
    old, serving = facts.pools.live["a"].in_use
    record = json.loads(old.record)
    record["arguments"] |= arguments or {}
    kept = (replace(old, record=json.dumps(record)),) if arguments else ()
    plan = online_pool(with_live(facts, in_use=(*kept, serving)), disk_size=300)
    assert errors(plan) == {"earlier-form-unknown"} and old.name in wording(plan)


def test_the_canary_has_daemon_sets_of_its_own():
    pool = built(online_pool())
    labels = manifests.trial_pool(pool)["spec"]["template"]["metadata"]["labels"]
    assert labels["eks-gpu/generation"] == pool.provisioning.canary_generation != pool.generation


def test_a_shared_role_gets_new_policies_only_after_the_canary():
    facts = with_karpenter(online_pool())
    both = online_pool(facts, node_policy_arns=[POLICY], disk_size=300)
    assert (own(both).later_policy_arns, verdict(both, "policies-deferred")) == ((POLICY,), "warning")
    for other in (facts, with_karpenter(), with_karpenter(online_pool(node_role_arn=ROLE))):
        assert own(online_pool(other, node_policy_arns=[POLICY])).later_policy_arns == ()


def test_an_idle_pool_keeps_its_operators_profile_and_can_leave_it_in_two_steps():
    ubuntu = online_pool(ami="ubuntu")
    assert errors(online_pool(with_karpenter(ubuntu), install="operator")) == {"operator-profiles-differ"}
    plain = online_pool(with_karpenter(ubuntu))
    assert not online_pool(with_karpenter(ubuntu, plain, nodes=[node(ubuntu)]), install="operator").ok
    assert online_pool(with_karpenter(plain), install="operator").operator.profile == "host"


@pytest.mark.parametrize(
    ("fleet", "is_refused"),
    [
        ({"operator": {"version": "v26.3.3"}}, True),
        ({"operator": {"values": {"toolkit": {"version": "v1"}}}}, True),
        (MIRRORS, True),
        ({"metrics": True}, False),
        ({"registry_mirrors": {"example.com": "mirror.example"}}, False),
    ],
)
@pytest.mark.parametrize("ami", ["ubuntu", "bottlerocket"])
def test_the_operator_does_not_change_under_a_pool_that_serves_or_is_leaving_it(fleet, is_refused, ami):
    plan = online_pool(with_karpenter(online_pool(ami="ubuntu")), ami=ami, fleet=fleet)
    assert errors(plan) == ({"operator-in-use"} if is_refused else set())


def test_an_allowed_change_of_the_operator_gets_a_canary_and_its_revert_none():
    facts = with_karpenter(online_pool(ami="ubuntu"))
    fleet = {"operator": {"version": "v26.3.3"}, "allow": ["operator-in-use"]}
    assert built(online_pool(facts, ami="ubuntu", fleet=fleet)).provisioning.needs_canary
    assert not built(online_pool(facts, ami="ubuntu")).provisioning.needs_canary


def test_an_operator_version_that_is_left_open_stays():
    first = online_pool(ami="ubuntu", fleet={"operator": {"version": "v26.3.3"}})
    plan = online_pool(with_karpenter(first), ami="ubuntu")
    assert (plan.operator.version, built(plan).provisioning.is_change) == ("v26.3.3", False)


@pytest.mark.parametrize(
    "change",
    [
        *({"disk_size": 300}, {"ami": "bottlerocket"}, {"labels": {"team": "ml"}}, {"taints": "team=ml"}),
        *({"user_data": "echo hello"}, {"kms_key_id": "key"}, {"security_group_ids": ["sg-0123456789abcdef0"]}),
        *({"expire_after": "30d"}, {"startup_taints": "agent:NoExecute"}, {"time_slicing": 2}, {"zones": "us-west-2a"}),
        *({"release": "1.35.6-20260209"}, {"node_role_arn": ROLE}, {"gpu_taint": False}),
    ],
)
def test_the_preview_says_how_many_nodes_a_change_replaces_and_for_which_field(change):
    first = online_pool()
    plan = online_pool(with_karpenter(first, nodes=[node(first)] * 3), **change)
    assert f"replaces 3 of the pool's 3 nodes, because of {min(change)}." in said(plan, "pool-nodes-replaced")


def test_only_the_nodes_that_no_longer_fit_are_counted_and_an_idle_pool_loses_none():
    first = online_pool(types=["g5.xlarge", "g6.xlarge"])
    facts = with_karpenter(first, nodes=[node(first), node(first, "g6.xlarge")])
    assert "1 of the pool's 2 nodes, because of instance_types." in said(online_pool(facts), "pool-nodes-replaced")
    assert said(online_pool(facts, types=["g5", "g6"]), "pool-nodes-replaced") is None
    assert said(online_pool(with_karpenter(first), disk_size=300), "pool-nodes-replaced") is None


@pytest.mark.parametrize("provisioner", ["karpenter", "auto-mode"])
@pytest.mark.parametrize(
    ("before", "after"), [({}, {"cost": "42"}), ({"cost": "42"}, {"cost": "7"}), ({"cost": "42"}, {})]
)
def test_a_tag_replaces_no_node_and_comes_with_the_next_change_that_does(provisioner, before, after):
    fields = {"provisioner": provisioner, "tags": after}
    first = online_pool(provisioner=provisioner, tags=before)
    busy = with_karpenter(first, nodes=[node(first)])
    tagged = online_pool(busy, **fields)
    assert (own(tagged).is_change, verdict(tagged, "tags-deferred")) == (False, "warning")
    assert own(tagged).node_class.spec(PLACEHOLDERS) == own(first).node_class.spec(PLACEHOLDERS)
    assert not own(online_pool(with_karpenter(tagged), **fields)).is_change, "idle by now, with nothing changed"
    for plan in (online_pool(busy, **fields, labels={"a": "b"}), online_pool(with_karpenter(first), **fields)):
        assert (node_class(plan).get("tags", {}), verdict(plan, "tags-deferred")) == (after, None)


@pytest.mark.parametrize("is_deferred_already", [False, True])
@pytest.mark.parametrize(("types", "tags"), [(["g6.xlarge"], {"cost": "1"}), (["g5.xlarge", "g6.xlarge"], {})])
def test_tags_come_with_new_types_only_if_no_node_fits_those(types, tags, is_deferred_already):
    first = online_pool()
    nodes = [node(first)]
    serving = online_pool(with_karpenter(first, nodes=nodes), tags={"cost": "1"}) if is_deferred_already else first
    plan = online_pool(with_karpenter(serving, nodes=nodes), types=types, tags={"cost": "1"})
    assert node_class(plan).get("tags", {}) == tags


def test_going_back_to_nodes_whose_tags_were_deferred_needs_no_room_and_replaces_none_of_them():
    first, tags = online_pool(), {"cost": "1"}
    nodes = [node(first)]
    tagged = online_pool(with_karpenter(first, nodes=nodes), tags=tags)
    changed = online_pool(with_karpenter(tagged, nodes=nodes), tags=tags, disk_size=300)
    facts = replace(with_karpenter(tagged, changed, nodes=nodes), quotas={G_QUOTA: 4})
    back = online_pool(facts, tags=tags)
    assert (back.ok, own(back).needs_canary, own(back).template) == (True, False, own(first).template)
    assert node_class(online_pool(replace(facts, quotas={}), tags=tags, labels={"a": "b"}))["tags"] == tags


SPEC = {"limits": {"nodes": "10"}, "template": {"metadata": {"labels": {"a": "b"}}, "spec": {"expireAfter": "Never"}}}
LABELS = ("template", "metadata", "labels")


def pool_with(labels=None, nodes="10", **fields):
    template = SPEC["template"] | {"metadata": {"labels": {"a": "b"} if labels is None else labels}}
    return LiveObject({"limits": {"nodes": nodes}, "template": template}, **fields)


@pytest.mark.parametrize(
    ("live", "code"),
    [
        (pool_with(), None),
        (None, "object-missing"),
        (pool_with(is_terminating=True), "object-missing"),
        (pool_with(unready={"NodeClassReady": "not found"}), "pool-not-ready"),
        (pool_with({"a": "c"}, edited_fields=((*LABELS, "a"),)), "pool-edited"),
        (pool_with({"a": "b", "more": "x"}, edited_fields=((*LABELS, "more"),)), "pool-edited"),
        (pool_with({}), "pool-edited"),
        (pool_with(nodes="0", edited_fields=(("limits", "nodes"),)), "pool-edited"),
        (pool_with(nodes="5", edited_fields=(("limits", "nodes"),)), None),
        (pool_with(edited_fields=((*LABELS, "a"),)), None),
        (pool_with({"a": "b", "from-a-webhook": "x"}), None),
    ],
)
def test_a_pool_is_alive_while_its_objects_are_there_unedited_and_ready(live, code):
    needed = Needed("NodePool", "a", spec=SPEC, guarded=("template",), must_be_ready=True)
    assert [each.code for each in troubles([(needed, live)])] == ([code] if code else [])


def test_a_deleted_class_is_named_instead_of_the_pool_that_it_makes_unready():
    pool = (Needed("NodePool", "a", must_be_ready=True), pool_with(unready={"NodeClassReady": "not found"}))
    (found,) = troubles([pool, (Needed("EC2NodeClass", "a-1"), None)])
    assert "EC2NodeClass a-1 has been deleted" in found.message and "--refresh" in found.fix
