"""What a release has offered, and what it has stored, must go on working."""

import json
import shutil
from pathlib import Path

import pytest
import surface

import feelbench as fb

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("listed", surface.LISTS, ids=lambda listed: listed.__name__)
def test_the_public_surface_is_as_listed(listed, request):
    if listed is surface.command_line:
        request.getfixturevalue("viewer")
    promised = (surface.STORED / f"{listed.__name__}.txt").read_text().splitlines()
    offered = list(listed())
    gone = [line for line in promised if line not in offered]
    assert not gone, "programs may rely on these; keep them working before you change the list"
    assert offered == promised, "if this is to be public for good, run ./dev docs"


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
