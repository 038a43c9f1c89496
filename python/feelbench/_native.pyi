import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

VERSION: str
RESULTS_VERSION: int
MOST_POINTS: int
SCENARIO_FILE_KEYS: list[str]
NO_INTEGER: int
MOST_ASSET_BYTES: int
LARGEST_OBSERVATION: float
POLICY_VERSION: int
MOST_POLICY_MB: int
STATE_PREFIX: str
PAPER: int
INK: int

_Pair: TypeAlias = Sequence[float] | NDArray[Any]
_Value: TypeAlias = bool | int | float | bytes
_Settings: TypeAlias = list[tuple[bytes, _Value]]
_Options: TypeAlias = Sequence[tuple[str, _Value]]
_Outcomes: TypeAlias = tuple[NDArray[np.float64], list[int], list[NDArray[np.float64]], list[str]]
_Mask: TypeAlias = NDArray[np.bool_] | None

class AssetInfo:
    @property
    def name(self) -> bytes: ...
    @property
    def other_files(self) -> list[bytes]: ...
    @property
    def choice(self) -> str: ...
    @property
    def warnings(self) -> list[str]: ...

class Axis:
    def __init__(self, names: list[bytes], values: list[_Value], /) -> None: ...
    @staticmethod
    def parse(name: bytes, values: bytes, /) -> Axis: ...

class Assets:
    def bytes(self) -> int: ...

class OutputFile:
    """Claims a path. What is there stays until all of the new content can take its place."""

    def __init__(self, path: bytes, inputs: list[bytes], /) -> None: ...
    def write(self, content: bytes, /) -> None: ...
    def finish_with(self, content: bytes, /) -> None: ...
    def release(self) -> None: ...

def journal_of(path: bytes, /) -> bytes: ...
def csv_of(
    names: list[bytes], columns: list[NDArray[Any] | list[bytes]], rows: int, /
) -> bytes: ...

class SweepBuilder:
    def __init__(self, name_or_path: bytes, own: type | bytes | None, /) -> None:
        """`own` is a class or a file of code. A scenario file or a recording is played on it."""

    def definition(self) -> Any:
        """The scenario's class, or else the bytes of its name or of its PLUGIN.so:name."""

    def describe(self) -> str: ...
    def expectations(self) -> list[tuple[str, str, float, float, str]]:
        """The metric, statistic, low and high bounds, and outcome of each."""

    def add_player(
        self,
        seat: str,
        name: str,
        who: str | TrainedPolicy | Callable[[int], Any],
        decision_hz: float,
        /,
    ) -> None: ...
    def add_policy(self, name: bytes, policy: TrainedPolicy, /) -> None: ...
    def add_returns(self) -> None: ...
    def is_common(self, name: str, /) -> bool:
        """Whether it is a parameter of every scenario, which this one's own does not shadow."""

    def remove_players(self) -> None: ...
    def add_capture(self, frames_s: NDArray[np.float64], /) -> str: ...
    def add_heights(self, heights: NDArray[Any], /) -> str: ...
    def override_with(self, settings: _Settings, axes: list[Axis], /) -> None: ...
    def source(self) -> bytes:
        """The scenario's name, or the path of its file."""

    def is_recording(self) -> bool: ...
    def settings(self) -> _Settings: ...
    def text_parameters(self) -> list[str]: ...
    def swept_names(self) -> list[str]: ...
    def share_assets(self, assets: Assets, /) -> None: ...
    def add_policy_file(self, path: bytes, /) -> None: ...
    def set_frames(
        self, frames_s: NDArray[np.float64], mean_s: float, plays_whole: bool, /
    ) -> None:
        """A recording's, for the first seed."""

    def trace_by(self, rows: str, /) -> None: ...
    def set_script(self, entries: list[_Settings], /) -> None: ...
    def set_seeds(self, seeds: _Value, /) -> None: ...
    def set_first_seed(self, seed: _Value, /) -> None: ...

class Plan:
    def __init__(self, builder: SweepBuilder, threads: _Value | None = None) -> None: ...
    def points(self) -> int: ...
    def episodes(self) -> int: ...
    def assets(self) -> list[AssetInfo]: ...
    def warnings(self) -> list[str]: ...
    def idle_bounds(self) -> list[str]:
        """A warning for each expectation that cannot fail."""

    def inputs(self) -> list[bytes]:
        """The files that no output may replace."""

    def frames(self) -> tuple[NDArray[np.float64], float, bool] | None:
        """A recording's frames, their mean and whether they play whole, if it plays them."""

    def has_returns(self) -> bool: ...
    def swept(self) -> list[str]: ...
    def metadata(self) -> str: ...
    def given_at(self, point: int, /) -> _Settings: ...
    def play_rows(
        self, first: int, end: int, most_s: float, trace: bool, /
    ) -> tuple[_Outcomes, float, Callable[[], None]]:
        """With the seconds that an episode took, and what raises any error that stopped them."""

    def play(
        self, trace: bool, /
    ) -> tuple[dict[str, Any], int, str, str, list[str], NDArray[np.float64], str]:
        """The first episode's metrics, steps, status, hash, columns, flat trace and failure."""

    def tabulate(
        self,
        kind: str,
        out: bytes | None,
        resume: bool,
        timing: bool,
        threads: _Value | None,
        open_column: Callable[[str], Callable[[memoryview], None]],
        progress: Callable[[int], object],
        fetch: Callable[[int], Iterable[_Outcomes]] | None,
        /,
    ) -> tuple[list[list[str]], str, list[tuple[bool, str]], int, int]:
        """Each column's labels, the metadata, the verdicts, and the counts resumed and diverged."""

def check_for_stop() -> None:
    """Raises if the sweep that this thread works for has been stopped."""

def read_text_file(path: bytes, megabytes: int, /) -> bytes: ...
def junit_of(suites: list[tuple[bytes, float, list[tuple[bool, bytes, bytes]]]], /) -> bytes:
    """From each suite's name and seconds, and whether each case passed, its name and its text."""

def hash_texts(hashes: NDArray[np.uint64], /) -> list[str]: ...
def check_threads(threads: _Value, /) -> None: ...

class PlayerLog:
    """Notes what a builder's players do."""

    def __init__(self, builder: SweepBuilder, /) -> None: ...
    def events(self) -> NDArray[np.float64]:
        """A row of time, seat, action and value for each change so far."""

def add_stand_in(builder: SweepBuilder, seat: str, events: NDArray[np.float64], /) -> None: ...
def recorded_policies(builder: SweepBuilder, /) -> tuple[list[str], NDArray[np.float64]]:
    """The seats that policies played in the builder's recording, and their events."""

class EpisodeRecorder:
    def __init__(self, builder: SweepBuilder, /) -> None: ...
    def advance_to(self, at_s: float, /) -> None: ...
    def elapsed_s(self) -> float: ...
    def draw(self) -> Canvas: ...
    def state_hash(self) -> str: ...
    def recording(self, path: bytes, /) -> bytes: ...

class TrainedPolicy:
    def __init__(self, about: str, arrays: dict[str, NDArray[Any]], /) -> None: ...

class Diverged(RuntimeError): ...  # noqa: N818

def is_builtin_player(who: bytes, /) -> bool: ...
def hyperparameters(given: _Settings, /) -> list[tuple[str, int | float, str]]:
    """Each one's name, value and meaning."""

class Ppo:
    def __init__(
        self,
        batches: list[Batch],
        observations: list[str],
        arrays: dict[str, NDArray[Any]],
        steps: float,
        seed: int,
        hyperparameters: _Settings,
        threads: int | None,
        /,
    ) -> None: ...
    def collect(self) -> tuple[list[float], list[float], float]:
        """The returns and lengths of the episodes that ended, and the seconds that were played."""

    def improve(self, learning_rate: float, /) -> tuple[float, float, float, float]:
        """The policy's loss, the values', the divergence, and the share that was clipped."""

    def rollout(self) -> dict[str, NDArray[Any]]: ...
    def state(self) -> dict[str, NDArray[np.float64]]: ...

class Batch:
    def __init__(
        self,
        builder: SweepBuilder,
        worlds: int,
        seats: list[str],
        redraws: list[tuple[bytes, list[_Value], bool]],
        autoreset: int,
        threads: int | None,
        most_steps: int | None,
        /,
    ) -> None: ...
    def assets(self) -> list[AssetInfo]: ...
    def warnings(self) -> list[str]: ...
    def reset(
        self, world: int, seed: int, settings: _Settings, actions: NDArray[np.float64], /
    ) -> None: ...
    def set_later_settings(self, world: int, settings: _Settings, /) -> None: ...
    def mean_step_s(self, seed: int, settings: _Settings, /) -> float: ...
    def step(
        self, actions: NDArray[np.float64], /
    ) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any], _Mask, _Mask]:
        """Observations, rewards, terminated, truncated and reward terms, with a row per world; and
        which worlds have ended and started an episode, if any has."""

    def advice(self) -> NDArray[np.float64]: ...
    def calls_python(self) -> bool: ...
    def decision_hz(self) -> float: ...
    def observes_dt(self) -> bool: ...
    def dt_s(self, world: int, /) -> float: ...
    def observations(self) -> NDArray[np.float32]: ...
    def final_observations(self) -> NDArray[np.float32]: ...
    def start_info(self, wanted: NDArray[np.bool_], /) -> dict[str, Any]: ...
    def step_info(self, wanted: NDArray[np.bool_], /) -> dict[str, Any]: ...
    def history(self, world: int, /) -> tuple[int, _Settings, NDArray[np.float64]]: ...
    def seed(self, world: int, /) -> int: ...
    def next_seed(self, world: int, /) -> int: ...
    def drawn(self, world: int, /) -> dict[str, Any]: ...
    def is_out(self, world: int, seat: int, /) -> bool: ...
    def metrics(self, world: int, /) -> dict[str, Any]: ...
    def state_hash(self, world: int, /) -> str: ...
    def draw(self, world: int, /) -> Canvas: ...

class Body: ...
class Hinge: ...

class BodyState:
    position_m: tuple[float, float]
    angle_rad: float
    velocity_m_s: tuple[float, float]
    spin_rad_s: float

class Contact:
    a: Body
    b: Body
    point_m: tuple[float, float]
    normal: tuple[float, float]
    impulse_n_s: float

class RayHit:
    body: Body
    point_m: tuple[float, float]
    normal: tuple[float, float]
    fraction: float

class Joint: ...

class Part:
    def __init__(
        self,
        *,
        box_m: _Pair | None = None,
        radius_m: float | None = None,
        corners_m: Sequence[_Pair] | None = None,
        capsule_m: _Pair | None = None,
        chain_m: Sequence[_Pair] | None = None,
        position_m: _Pair = (0, 0),
        angle_rad: float = 0,
    ) -> None: ...

class LevelObject:
    name: str
    kind: str
    position_m: tuple[float, float]
    size_m: tuple[float, float]
    points_m: list[tuple[float, float]]
    properties: dict[str, bool | int | float | str]

class Level:
    solid: Body | None
    one_way: Body | None
    size_m: tuple[float, float]
    objects: list[LevelObject]
    def object(self, name: str) -> LevelObject: ...

class World:
    def __init__(
        self,
        engine: str = "box2d",
        *,
        engine_profile: str = "matched",
        solver_iterations: int | None = None,
        continuous: bool = True,
        bullet_solver: str | None = None,
        bullet_joint_erp: float | None = None,
        bullet_cfm: float | None = None,
        bullet_contact_breaking_m: float | None = None,
        box2d_position_iterations: int | None = None,
        box2d_warm_starting: bool | None = None,
    ) -> None: ...
    def set_gravity(self, gravity_m_s2: _Pair) -> None: ...
    def add_body(
        self,
        *,
        box_m: _Pair | None = None,
        radius_m: float | None = None,
        corners_m: Sequence[_Pair] | None = None,
        motion: str = "dynamic",
        position_m: _Pair = (0, 0),
        angle_rad: float = 0,
        velocity_m_s: _Pair = (0, 0),
        spin_rad_s: float = 0,
        mass_kg: float = 1,
        inertia_kg_m2: float | None = None,
        lock_rotation: bool = False,
        friction: float = 0.5,
        restitution: float = 0,
        damping_per_s: float = 0,
        spin_damping_per_s: float = 0,
        fast: bool = False,
        layers: int = 1,
        collides_with: int = 0xFFFF,
        capsule_m: _Pair | None = None,
        chain_m: Sequence[_Pair] | None = None,
        parts: Sequence[Part] | None = None,
        one_way: bool = False,
        sensor: bool = False,
        carried_by: Body | None = None,
    ) -> Body: ...
    def add_level(
        self,
        path: str | os.PathLike[str],
        tile_m: float = 1,
        *,
        solid: str | Sequence[str] | None = None,
        one_way: str | Sequence[str] = (),
        merge: bool = True,
        level: str | None = None,
        friction: float = 0.5,
    ) -> Level: ...
    def overlaps(self, sensor: Body) -> list[Body]: ...
    def cast_shape(
        self,
        from_m: _Pair,
        to_m: _Pair,
        *,
        box_m: _Pair | None = None,
        radius_m: float | None = None,
        corners_m: Sequence[_Pair] | None = None,
        capsule_m: _Pair | None = None,
        angle_rad: float = 0,
        layers: int = 0xFFFF,
    ) -> RayHit | None: ...
    def add_distance_joint(
        self,
        a: Body,
        b: Body,
        a_m: _Pair | None = None,
        b_m: _Pair | None = None,
        *,
        length_m: float | None = None,
        slack: bool = False,
    ) -> Joint: ...
    def add_spring_joint(
        self,
        a: Body,
        b: Body,
        a_m: _Pair | None = None,
        b_m: _Pair | None = None,
        *,
        length_m: float | None = None,
        stiffness_n_m: float = 100,
        damping_n_s_m: float = 0,
    ) -> Joint: ...
    def add_slider_joint(
        self, a: Body, b: Body, axis: _Pair, limits_m: _Pair | None = None
    ) -> Joint: ...
    def add_weld_joint(self, a: Body, b: Body) -> Joint: ...
    def remove_joint(self, joint: Joint) -> None: ...
    def set_length(self, joint: Joint, length_m: float) -> None: ...
    def joint_length(self, joint: Joint) -> float: ...
    def remove_body(self, body: Body) -> None: ...
    def state(self, body: Body) -> BodyState: ...
    def set_pose(self, body: Body, position_m: _Pair, angle_rad: float = 0) -> None: ...
    def set_velocity(self, body: Body, velocity_m_s: _Pair, spin_rad_s: float = 0) -> None: ...
    def set_mass(self, body: Body, mass_kg: float, inertia_kg_m2: float) -> None: ...
    def set_radius(self, body: Body, radius_m: float) -> None: ...
    def set_collides_with(self, body: Body, layers: int) -> None: ...
    def apply_force(self, body: Body, force_n: _Pair, torque_n_m: float = 0) -> None: ...
    def apply_impulse(
        self, body: Body, impulse_n_s: _Pair, angular_impulse_n_m_s: float = 0
    ) -> None: ...
    def add_hinge(
        self, a: Body, b: Body, pivot_m: _Pair, limits_rad: _Pair | None = None
    ) -> Hinge: ...
    def remove_hinge(self, hinge: Hinge) -> None: ...
    def set_motor(self, hinge: Hinge, speed_rad_s: float, max_torque_n_m: float) -> None: ...
    def hinge_angle(self, hinge: Hinge) -> float: ...
    def cast_ray(self, from_m: _Pair, to_m: _Pair, layers: int = 0xFFFF) -> RayHit | None: ...
    def contacts(self) -> list[Contact]: ...
    def step(self, dt_s: float) -> None: ...
    def status(self) -> str: ...

class Frame:
    at_s: float
    dt_s: float
    shown_s: float
    def shown_position_m(self, body: Body) -> tuple[float, float]: ...

class Canvas:
    centre: tuple[float, float]
    height: float
    caption: str
    def add_bodies(self, world: World) -> None: ...
    def fill(self, corners: Sequence[_Pair], colour: int = ...) -> None: ...
    def dot(self, centre: _Pair, radius: float, colour: int = ...) -> None: ...
    def line(self, points: Sequence[_Pair], colour: int = ..., width_px: float = 2) -> None: ...

def marks_of(canvas: Canvas, /) -> list[tuple[str, list[tuple[float, float]], Any, Any]]:
    """The kind, points, colour or pixels, and radius, width or text of each."""

def engines() -> list[tuple[str, str, str]]:
    """The name, title and version of each."""

def names_code(source: bytes, /) -> bool: ...
def allow_forking() -> None:
    """From now on, a sweep of a scenario in Python takes a process for each of its threads."""

def run_command(words: list[bytes], /) -> int: ...
def run_viewer(library: bytes, words: list[bytes], /) -> int: ...
def scenario_names() -> list[str]: ...
def t_975(degrees: Any, /) -> Any:
    """Of a number or an array. It is NaN for under 1 degree of freedom."""

def frame_times(
    path: bytes, app: bytes, column: _Options, /
) -> tuple[NDArray[np.float64], AssetInfo]: ...
def read_table(path: bytes, /) -> tuple[bytes, str, int]:
    """A file's text, its separator, and its header's line from 1, or 0 if it has none."""

def scenario_files_below(folder: bytes, /) -> list[bytes]: ...
def find_name(kind: str, name: bytes, names: list[str], /) -> int: ...
def check_map_size(rows: int, columns: int, /) -> None: ...
def load_heightmap(
    path: bytes, size: bytes | None, options: _Options, /
) -> tuple[NDArray[Any], AssetInfo]: ...
def fill_normals(heights: NDArray[Any], options: _Options, out: NDArray[Any], /) -> None: ...
def sample_arena(arena: bytes, points_m: NDArray[np.float64], /) -> NDArray[np.float64]:
    """A row for each (x, y): its height, its slope along x and y, and 1 in a hole."""

def fit_stroke(points: NDArray[np.float64], options: _Options, /) -> float: ...
def hit_indices(
    points: NDArray[np.float64],
    circles: NDArray[np.float64],
    options: _Options,
    engine: bytes,
    /,
) -> NDArray[np.uint32]: ...
