"""What the benchmark's two commands take, from start to end."""

import os
import subprocess
import tempfile
import time

from checkout import PROGRAM, write_results


def cost_of(words: str, folder: str) -> dict[str, float]:
    start_s = time.monotonic()
    process = subprocess.Popen([PROGRAM, "benchmark", *words.split()], cwd=folder)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise RuntimeError(f"feelbench benchmark {words} failed")
    return {"wall_s": round(time.monotonic() - start_s), "peak_mb": usage.ru_maxrss // 1024}


def main() -> None:
    commands = ("train --baseline timed", "train --baseline plain", "score timed")
    with tempfile.TemporaryDirectory() as folder:
        write_results("speed/benchmark", {"commands": {it: cost_of(it, folder) for it in commands}})


if __name__ == "__main__":
    main()
