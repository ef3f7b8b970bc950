"""docs/alerts.yaml: held to the controller's metrics and to the manual, and run by Prometheus's own promtool."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from eks_gpu.validator.controller.metrics import Metrics
from tests.integration.docs import ROOT

from ..validator.fake_gate import GatedCluster

RULES = ROOT / "docs/alerts.yaml"
(GROUP,) = yaml.safe_load(RULES.read_text())["groups"]
PAGE = (ROOT / "docs/on-call.md").read_text(encoding="utf-8")
CASES = Path(__file__).with_name("alert_cases.yaml")
needs_promtool = pytest.mark.skipif(
    not shutil.which("promtool"), reason="promtool is not on the PATH. Debian's package prometheus has it"
)


def promtool(*words):
    done = subprocess.run(["promtool", *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@needs_promtool
def test_prometheus_accepts_the_rules():
    promtool("check", "rules", RULES)


@needs_promtool
def test_each_alert_fires_when_it_should_and_not_before():
    promtool("test", "rules", CASES)


def test_every_alert_has_a_case_in_which_it_fires_and_one_in_which_it_does_not():
    checks = [check for case in yaml.safe_load(CASES.read_text())["tests"] for check in case["alert_rule_test"]]
    expected = {(rule["alert"], fires) for rule in GROUP["rules"] for fires in (True, False)}
    assert {(check["alertname"], "exp_alerts" in check) for check in checks} == expected


def page_of_metrics():
    """Of a controller with a node at the gate, and a pool that has stopped replacing."""
    cluster, metrics = GatedCluster(), Metrics("fleet")
    cluster.join()
    metrics.follow(cluster.snapshot(), [("train", "pool-replacing-stopped")])
    return metrics.render(cluster.snapshot().nodes.values())


@pytest.mark.parametrize("rule", GROUP["rules"], ids=lambda rule: rule["alert"])
def test_a_rule_uses_only_metrics_and_labels_that_the_controller_serves(rule):
    families = text_string_to_metric_families(page_of_metrics())
    served = {sample.name: set(sample.labels) for family in families for sample in family.samples}
    (metric,) = set(re.findall(r"eks_gpu_\w+", rule["expr"]))
    grouped = {label for labels in re.findall(r"by \((.*?)\)", rule["expr"]) for label in labels.split(", ")}
    assert grouped | set(re.findall(r'(\w+)!?="', rule["expr"])) <= served[metric]
    assert set(re.findall(r"\$labels\.(\w+)", rule["annotations"]["summary"])) <= grouped


def test_the_manual_has_a_row_for_every_alert_and_every_metric():
    names = [rule["alert"] for rule in GROUP["rules"]] + re.findall(r"# TYPE eks_gpu_gate_(\w+)", page_of_metrics())
    assert [name for name in names if f"\n| `{name}` |" not in PAGE] == []
