"""The ids of the built-in environments."""

import gymnasium

from feelbench._scenarios.catalogue import describe, scenarios


def register_builtin() -> None:
    """Each scenario that takes actions is `feelbench/NameInCamelCase-v0`."""
    for name in scenarios():
        if describe(name)["seats"]:
            gymnasium.register(
                f"feelbench/{name.title().replace('_', '')}-v0",
                entry_point="feelbench:Env",
                vector_entry_point="feelbench:VectorEnv",
                kwargs={"scenario": name},
            )
