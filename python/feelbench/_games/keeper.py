"""A program that clears up after feelbench, however that ends. It needs only the standard library.

Its argument is the scratch folder. Each line of its input is the ID of a process group that has
started, or minus that of one that has ended. It clears up at a 0, or at the end of its input.
"""

import contextlib
import itertools
import os
import signal
import subprocess
import sys


def main() -> None:
    groups: set[int] = set()
    for group in itertools.takewhile(bool, map(int, sys.stdin)):
        if group > 0:
            groups.add(group)
        else:
            groups.discard(-group)
    for group in groups:
        with contextlib.suppress(OSError):
            os.killpg(group, signal.SIGKILL)
    # A game may have taken away the right to write in a folder, and may not have died yet.
    for _ in range(3):
        subprocess.run(["chmod", "-Rf", "u+rwX", sys.argv[1]], check=False)
        if subprocess.run(["rm", "-rf", sys.argv[1]], check=False).returncode == 0:
            break


if __name__ == "__main__":
    main()
