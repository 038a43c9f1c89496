"""What a release has offered, and what it has stored, must go on working."""

import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import surface

import feelbench as fb

STORED = Path(__file__).parent / "stored"
PROGRAMS = STORED / "programs_v1"
CAPTURED = {"capture_output": True, "text": True}


@pytest.mark.parametrize("listed", surface.LISTS, ids=lambda listed: listed.__name__)
def test_the_public_surface_is_as_listed(listed, request):
    if listed is surface.command_line:
        request.getfixturevalue("viewer")
    promised = (surface.STORED / f"{listed.__name__}.txt").read_text().splitlines()
    offered = list(listed())
    gone = [line for line in promised if line not in offered]
    assert not gone, "programs may rely on these; keep them working before you change the list"
    assert offered == promised, "if this is to be public for good, run ./dev docs"


def test_a_python_program_of_the_first_release_runs():
    done = subprocess.run([sys.executable, "-W", "error", PROGRAMS / "program.py"], **CAPTURED)
    assert done.stdout == "all as in 0.1\n", done.stderr


def test_a_cpp_program_of_the_first_release_builds_and_runs(build_with_library):
    program = build_with_library(PROGRAMS) / "program"
    done = subprocess.run([program], **CAPTURED)
    assert done.stdout == "all as in 0.1\n", done.stderr
    rows = subprocess.run([program, "run", "push", "--sweep", "capture_unit=1,2"], **CAPTURED)
    assert len(rows.stdout.splitlines()) == 3, rows.stderr


def test_a_recording_of_the_first_release_plays_its_last_frame_past_the_time_limit(cli):
    stored = json.loads((STORED / "overrun_v1.rec").read_text())
    assert stored["metrics"]["elapsed_s"] > stored["parameters"]["duration_s"]
    played = fb.run(STORED / "overrun_v1.rec")
    assert played.metrics["elapsed_s"] == stored["metrics"]["elapsed_s"]
    assert played.steps == stored["steps"]
    assert fb.run(STORED / "overrun_v1.rec", duration_s=0.2).metrics["elapsed_s"] == 0.2


@pytest.mark.parametrize(
    ("name", "method"), [("duel_v1", "guard_by_direction"), ("course_v1", "bullet_exact_rays")]
)
def test_a_recording_of_the_first_release_replays_by_that_releases_methods(name, method):
    path = STORED / f"{name}.rec"
    stored = json.loads(path.read_text())
    played = fb.run(path)
    assert played.steps == stored["steps"]
    assert {it: played.metrics[it] for it in stored["metrics"]} == pytest.approx(
        stored["metrics"], abs=1e-3
    )
    assert played.state_hash == fb.run(path, **{method: False}).state_hash
    assert played.state_hash != fb.run(path, **{method: True}).state_hash


def test_a_table_of_another_version_resumes_only_if_every_row_is_reproduced():
    def resumed(lines):
        metadata = json.loads(Path("whole.csv.json").read_text())
        metadata["versions"]["feelbench"] = "0.1.0"
        del metadata["parameters"]["refresh_hz"]  # As if it had been added since.
        Path("old.csv.json").write_text(json.dumps(metadata))
        Path("old.csv").write_text("".join(lines))
        return fb.sweep("jump", seeds=6, out="old.csv", resume=True)

    whole = fb.sweep("jump", seeds=6, out="whole.csv")
    lines = Path("whole.csv").read_text().splitlines(keepends=True)[:4]
    assert resumed(lines).equals(whole)
    assert Path("old.csv.json").read_text() == Path("whole.csv.json").read_text()
    lines[1] = lines[1].replace(",ok,", ",clamped,")
    with pytest.raises(ValueError, match="another version wrote it"):
        resumed(lines)


def test_a_header_is_listed_without_its_bodies_and_private_parts():
    header = """
        namespace a {
        class Hidden;
        enum class Way : int { up, down };  // A comment.
        template <class T>
        class Box {
          int secret_;
         public:
          explicit Box(T size = {}) : size_(size) { if (size) { grow(); } }
          struct Side { Vec2 at{1, 2}; };
         private:
          struct Slot { int generation = 0; };
        };
        int sides(const Box<int>& box);
        }
    """
    assert list(surface.declarations(header)) == [
        "a: enum class Way : int { up, down }",
        "a: template <class T> class Box",
        "a::Box: explicit Box(T size = {})",
        "a::Box: struct Side",
        "a::Box::Side: Vec2 at{1, 2}",
        "a: int sides(const Box<int>& box)",
    ]


def test_a_stored_parquet_table_opens_as_its_csv_twin_does():
    table, twin = (fb.load_results(STORED / f"episodes_v1.{it}") for it in ("parquet", "csv"))
    assert table.equals(twin)
    assert table.attrs == twin.attrs


def test_a_stored_report_is_known_for_one_and_its_runs_repeat(cli):
    Path("report").mkdir()
    stored = json.loads(
        Path(shutil.copy(STORED / "report_v1.json", "report/report.json")).read_text()
    )
    cli(stored["command"].removeprefix("feelbench "))
    assert json.loads(Path("report/report.json").read_text()).keys() >= stored.keys()
    for command in stored["tables"].values():
        assert cli(command.removeprefix("feelbench ")).stdout.startswith("scenario,")


def test_a_scenarios_own_names_shadow_the_common_ones_that_are_newer():
    class Old(fb.Scenario, duration_s=0.1):
        capture_column = fb.parameter(3.0, min=0, max=9)
        capture_holds = fb.metric(0.0)

        def after_step(self, step):
            self.capture_holds = self.capture_column

    Path("frames.txt").write_text("0.02\n0.02\n")
    result = fb.run(Old, capture="frames.txt", capture_unit="s", capture_column=7, trace=True)
    assert result.metrics["capture_holds"] == 7
    assert result.trace["dt_s"].max() == pytest.approx(0.02)


def test_a_table_from_before_a_parameter_was_added_is_resumed(cli):
    cli("run jump --seeds 4 --out jump.csv")
    whole, metadata = Path("jump.csv").read_text(), json.loads(Path("jump.csv.json").read_text())
    del metadata["parameters"]["capture_unit"]
    Path("jump.csv.json").write_text(json.dumps(metadata))
    Path("jump.csv").write_text(whole[: whole.rindex("jump,")])
    cli("run jump --seeds 4 --out jump.csv --resume --set capture_unit=s", code=2)
    cli("run jump --seeds 4 --out jump.csv --resume")
    assert Path("jump.csv").read_text() == whole


def test_a_recording_ends_at_a_duration_that_falls_in_its_last_frame():
    fb.run("sword_swing", fps=20, duration_s=0.3).save_recording("swing.rec")
    assert fb.run("swing.rec", duration_s=0.29).metrics["elapsed_s"] == 0.29


def test_what_the_first_release_pickled_loads():
    result, policy, ground, seat = pickle.loads((STORED / "objects_v1.pickle").read_bytes())
    assert result.metrics["apex_px"] == pytest.approx(180, abs=0.1)
    assert repr(policy) == repr(fb.load_policy(STORED / "policy_v1.npz"))
    assert (type(ground), seat.name) == (fb.Ground, "hero")
    assert result._replay.params == {"controller": "exact"}
    result.save_recording("jump.rec")


def test_a_scenarios_own_max_episode_steps_is_still_set_through_a_vector_environment():
    class Own(fb.Scenario):
        max_episode_steps = fb.parameter(3)
        seats = (fb.Seat("player", axes=["push"], observations=["limit"]),)

        def observe(self, seat):
            return [self.max_episode_steps]

    assert fb.VectorEnv(Own, max_episode_steps=7).reset(seed=0)[0].tolist() == [[7]]
