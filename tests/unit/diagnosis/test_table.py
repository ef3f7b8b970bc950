import re
from importlib import import_module
from pathlib import Path

import pytest

from eks_gpu.catalog.codes import CODES
from eks_gpu.diagnosis import tables
from eks_gpu.diagnosis.diagnose import diagnose, explain_stream, finding, findings_for
from eks_gpu.diagnosis.entry import Evidence
from eks_gpu.diagnosis.pattern import Pattern
from eks_gpu.diagnosis.tables import TABLE
from eks_gpu.diagnosis.tables.driver import NVML_CODES
from eks_gpu.diagnosis.tables.workload.cuda import CUDA_CODES, patterns_for_numbers
from scripts import troubleshooting


def test_no_code_is_defined_twice_or_left_out():
    folder = Path(tables.__file__).parent
    names = [".".join(path.relative_to(folder).with_suffix("").parts) for path in folder.rglob("[a-z]*.py")]
    codes = [entry.code for name in names for entry in import_module(f"eks_gpu.diagnosis.tables.{name}").ENTRIES]
    assert sorted(codes) == sorted(TABLE)


def test_a_code_is_shared_with_the_planner_only_where_it_means_the_same():
    assert TABLE.keys() & CODES.keys() == {"device-plugin-doubled", "driver-incompatible", "type-not-offered"}


def test_every_entry_has_a_kebab_case_code_a_message_and_a_fix():
    for entry in TABLE.values():
        assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)+", entry.code)
        assert entry.message.endswith(".") and entry.fix.endswith("."), entry.code
        assert bool(entry.patterns) == bool(entry.examples) == bool(entry.printed_by), entry.code


def test_every_code_that_is_referred_to_exists():
    explained = {code for entry in TABLE.values() for code in entry.explains}
    assert {*explained, *CUDA_CODES.values(), *NVML_CODES.values()} <= set(TABLE)


def test_no_fault_hides_itself_through_those_that_it_explains():
    for code in TABLE:
        assert [found.code for found in findings_for([(code, "")])] == [code]


@pytest.mark.parametrize("code", [code for code, entry in TABLE.items() if entry.examples])
def test_each_documented_text_gives_its_own_code_and_no_other(code):
    for example in TABLE[code].examples:
        assert [found.code for found in diagnose(example)] == [code]


def test_every_pattern_compiles_and_spells_out_a_word_so_that_most_of_a_log_skips_it():
    for code, entry in TABLE.items():
        clues = [clue for cause in entry.causes for clue in cause.shown_by]
        for source in (
            *entry.patterns,
            *entry.lasting_patterns,
            *patterns_for_numbers(code),
            *entry.over_after,
            *clues,
        ):
            pattern = Pattern(source)
            assert pattern.words, source
            assert not pattern.search(b"all is well", 0, 11)


def test_a_toolkit_that_is_too_new_is_reported_with_the_os_that_the_node_really_runs():
    evidence = Evidence(os_image="Amazon Linux 2", kernel_version="5.10.223-212.873.amzn2.x86_64")
    (found,) = diagnose("version `GLIBC_2.27' not found", path="node-a", evidence=evidence)
    assert found.path == "node-a"
    assert "reports Amazon Linux 2, kernel 5.10.223" in found.message


def test_without_evidence_every_cause_is_listed_and_none_is_claimed():
    message = finding("driver-library-missing", "").message
    assert re.search(r"Likely causes, in order: \(1\) the node has no driver.*\(2\) the NVIDIA runtime", message)


def test_a_node_that_advertises_gpus_is_not_said_to_lack_a_driver():
    message = finding("driver-library-missing", "", evidence=Evidence(advertised_gpus=1)).message
    assert "Likely cause: the NVIDIA runtime" in message
    assert "no driver" not in message


def test_bottlerocket_is_blamed_for_an_unreachable_mps_daemon_only_where_it_runs():
    for os_image, blamed in (("Bottlerocket OS 1.56.0", True), ("Amazon Linux 2023", False)):
        assert ("Bottlerocket" in finding("mps-unreachable", "", evidence=Evidence(os_image)).message) == blamed


def test_the_troubleshooting_page_is_current():
    page = troubleshooting.PAGE.read_text(encoding="utf-8")
    assert page == troubleshooting.render(), "run scripts/troubleshooting.py"
    assert all(f"### {code}\n" in page for code in TABLE)


def test_a_pasted_selector_that_matches_nothing_gets_no_advice_on_iam():
    (found,) = diagnose("SubnetSelector did not match any Subnets")
    assert "subnetSelectorTerms" in found.fix and "IAM" not in found.fix


@pytest.mark.parametrize("line", [b"/bin/sh: 1: nvidia-smi: not found", b"Found no NVIDIA driver on your system"])
def test_advice_on_a_pasted_log_without_a_driver_starts_with_the_pods_request(line):
    (found,) = explain_stream([line]).findings
    first = found.fix.partition(". ")[0]
    assert "nvidia.com/gpu" in first and "--pod" in first


def test_the_pods_request_is_not_blamed_where_the_cause_shows_or_the_probe_had_a_gpu():
    (pasted,) = explain_stream([b'nvidia-smi: not found\ndefault_runtime_name = "runc"']).findings
    probed = finding("gpu-not-injected", "", evidence=Evidence(advertised_gpus=1))
    assert "request" not in f"{pasted} {probed}"
