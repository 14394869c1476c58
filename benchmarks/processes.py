"""The time and peak memory of a whole process, on Linux."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
# A child's peak starts at its parent's size, so a small process stands between.
_TIMER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def timed(*arguments: str) -> Cost:
    command = [sys.executable, "-c", _TIMER, sys.executable, *arguments]
    # An installed package has its bytecode, as every rival here does.
    settings = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    printed = subprocess.check_output(command, cwd=ROOT, env=settings)
    seconds, kibibytes = map(float, printed.split())
    return Cost(seconds, kibibytes * 1024 / 1e6)
