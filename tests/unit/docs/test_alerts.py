"""docs/alerts.yaml: held to the controller's metrics and to the manual, and run by Prometheus's own promtool."""

import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.integration.docs import ROOT

RULES = ROOT / "docs/alerts.yaml"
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
    (group,) = yaml.safe_load(RULES.read_text())["groups"]
    expected = {(rule["alert"], fires) for rule in group["rules"] for fires in (True, False)}
    assert {(check["alertname"], "exp_alerts" in check) for check in checks} == expected
