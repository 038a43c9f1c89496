"""The audit on controllers whose faults are known from how they were written."""

import shutil

import pytest

from studies.controllers import ANSWERS, audited, faults_in

RUNTIMES = {"love": "love", "godot": "godot3-server"}
# Its error is a lead of less than one frame, which an audit lets pass.
MISSED = ("pygame", "lerp_times_dt")


@pytest.mark.parametrize(
    ("framework", "name"), [(framework, it) for framework in ANSWERS for it in ANSWERS[framework]]
)
def test_a_fault_gets_its_cause_and_no_other_and_a_sound_controller_passes(framework, name):
    if framework in RUNTIMES and not shutil.which(RUNTIMES[framework]):
        pytest.skip(f"this needs {RUNTIMES[framework]}")
    table = audited(framework, name)
    cause = "" if (framework, name) == MISSED else ANSWERS[framework][name]
    assert faults_in(table) == {cause} - {""}
    is_unblended = name in (
        "fixed_step",
        "fixed_step_50_hz",
        "physics_process",
        "FixedStepUnblended",
    )
    assert ("judder" in set(table["cause"])) == is_unblended or cause
