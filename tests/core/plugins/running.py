"""Runs `kibitz` as a user would, in the test's own home."""

import json
import os
import subprocess
import sys


def python(*arguments, typed="", cwd=None):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"},
        cwd=cwd,
    )


def kibitz(*arguments, **more):
    return python("-m", "kibitz.frontends.cli", *arguments, **more)


def rows(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
