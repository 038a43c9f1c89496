"""The run of Stable-Baselines3's PPO. Importing this needs the extra."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from gymnasium import spaces
from matplotlib.figure import Figure
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecEnvWrapper, VecNormalize
from stable_baselines3.common.vec_env.base_vec_env import VecEnvStepReturn
from tqdm import tqdm

from feelbench._core.output import csv_of, output, write_file
from feelbench._envs.sb3 import Sb3Env
from feelbench._envs.vector import VectorEnv
from feelbench._learning.budget import Budget
from feelbench._scenarios.players import names_in
from feelbench._scenarios.policy import CLIP, Policy, angles_among, features_of

LEARNING_RATE = 6e-4
DISCOUNT = 0.99
FRAMES_PER_UPDATE = 128
MINIBATCHES = 8
EPOCHS = 4
LAYERS = [64, 64]
CHECKPOINTS = 10


class _Features(VecEnvWrapper):
    def __init__(self, worlds: Sb3Env, observations: Sequence[str]) -> None:
        self._angles = angles_among(observations)
        width = len(observations) + int(self._angles.sum())
        super().__init__(worlds, spaces.Box(-np.inf, np.inf, (width,), np.float32))

    def reset(self) -> NDArray[Any]:
        return features_of(np.asarray(self.venv.reset()), self._angles)

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, dones, infos = self.venv.step_wait()
        for world in np.flatnonzero(dones):
            last = infos[world]["terminal_observation"]
            infos[world]["terminal_observation"] = features_of(last, self._angles)
        return features_of(np.asarray(observations), self._angles), rewards, dones, infos


class _Supervisor(BaseCallback):
    """Keeps the curve and the checkpoints, and stops when the budget is spent."""

    def __init__(self, about: dict[str, Any], budget: Budget, folder: Path | None) -> None:
        super().__init__()
        self._about, self._budget, self._folder = about, budget, folder
        self._started_s = time.monotonic()
        self._rows: list[dict[str, float]] = []
        self._checkpoints = 0
        self.spent = 0.0
        self.bar = tqdm(total=1, disable=None, leave=False, bar_format="{l_bar}{bar}| {postfix}")

    def policy(self) -> Policy:
        scaling: Any = self.model.get_vec_normalize_env()
        arrays = {name: it.numpy().copy() for name, it in self.model.policy.state_dict().items()}
        arrays |= {"mean": scaling.obs_rms.mean.copy(), "variance": scaling.obs_rms.var.copy()}
        return Policy(self._about | {"steps": self._about["steps"] + self.num_timesteps}, arrays)

    def curve(self) -> pd.DataFrame:
        return pd.DataFrame(self._rows, columns=["steps", "wall_s", "return", "frames"])

    def _on_step(self) -> bool:
        return self.spent < 1

    def _on_rollout_start(self) -> None:
        if self.num_timesteps == 0:
            return
        wall_s = time.monotonic() - self._started_s
        late = pd.DataFrame(self.model.ep_info_buffer, columns=["r", "l"]).mean()
        self._rows.append(
            {
                "steps": self.num_timesteps,
                "wall_s": wall_s,
                "return": late["r"],
                "frames": late["l"],
            }
        )
        # It stops before an update that would overrun the time.
        self.spent = self._budget.share_spent(
            wall_s * (1 + 1 / len(self._rows)), self.num_timesteps
        )
        self.bar.set_postfix_str(f"{self.num_timesteps:,} steps, return {late['r']:.3g}", False)
        self.bar.update(min(1, self.spent) - self.bar.n)
        if self._folder and self._checkpoints + 1 <= self.spent * CHECKPOINTS < CHECKPOINTS:
            self._checkpoints = int(self.spent * CHECKPOINTS)
            self.save(self._folder / "checkpoints" / f"{self.num_timesteps:010}.npz")

    def save(self, path: Path) -> None:
        assert self._folder
        path.parent.mkdir(exist_ok=True)
        self.policy().save(path)
        write_file(self._folder / "curve.csv", csv_of(self.curve(), digits=9))


def learn(
    parts: Sequence[VectorEnv],
    budget: Budget,
    seed: int,
    start: Policy | None,
    folder: Path | None,
) -> tuple[Policy, pd.DataFrame]:
    """Trains one policy in all of these worlds, and gives it with its learning curve."""
    about = _about(parts, start)
    worlds = VecNormalize(
        _Features(Sb3Env(parts), about["observations"]), clip_obs=CLIP, gamma=DISCOUNT
    )
    supervisor = _Supervisor(about, budget, folder)
    model = PPO(
        "MlpPolicy",
        worlds,
        learning_rate=lambda _: LEARNING_RATE * max(0.05, 1 - supervisor.spent),
        n_steps=FRAMES_PER_UPDATE,
        batch_size=FRAMES_PER_UPDATE * worlds.num_envs // MINIBATCHES,
        n_epochs=EPOCHS,
        gamma=DISCOUNT,
        policy_kwargs={"net_arch": LAYERS, "log_std_init": -0.5},
        seed=seed,
        device="cpu",
    )
    # Far from the small seeds that tables are made with.
    worlds.seed(int(np.random.default_rng(seed).integers(2**40, 2**62)))
    if start is not None:
        _restore(model, worlds, start)
    # Torch's idle threads would spin on the cores that the worlds need.
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with supervisor.bar:
            model.learn(2**62, supervisor)
    finally:
        torch.set_num_threads(threads)
    if folder is not None:
        supervisor.save(folder / "policy.npz")
        _plot(supervisor.curve(), about["scenario"], folder / "curve.png")
    return supervisor.policy(), supervisor.curve()


def _about(parts: Sequence[VectorEnv], start: Policy | None) -> dict[str, Any]:
    layouts = [
        {part: names_in(it._worlds.seats[0], part) for part in ("observations", "actions")}
        for it in parts
    ]
    if start is not None:
        layouts.append({part: start.about[part] for part in layouts[0]})
    if any(layout != layouts[0] for layout in layouts):
        raise ValueError("the seats, and any policy to start from, must act and observe alike")
    if not all(layouts[0].values()) or not parts[0]._worlds.seats[0]["rewards"]:
        raise ValueError("training needs a seat with actions, observations and rewards")
    described = parts[0]._worlds.description
    code = {"code": described["code"]} if "code" in described else {}
    return {
        "scenario": described["name"],
        **code,
        **layouts[0],
        "steps": start.about["steps"] if start else 0,
    }


def _restore(model: PPO, worlds: VecNormalize, start: Policy) -> None:
    weights = {name: torch.tensor(start.arrays[name]) for name in model.policy.state_dict()}
    model.policy.load_state_dict(weights)
    scaling: Any = worlds.obs_rms
    scaling.mean, scaling.var = start.arrays["mean"], start.arrays["variance"]
    scaling.count = start.about["steps"]


def _plot(curve: pd.DataFrame, title: str, path: Path) -> None:
    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.subplots()
    axes.plot(curve["steps"] / 1e6, curve["return"], color="#0072b2")
    axes.set(title=title, xlabel="millions of steps", ylabel="mean return of the last 100 episodes")
    with output(path) as file:
        figure.savefig(file, format="png", dpi=100, metadata={"Software": None})
