import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs the installed command in an empty folder, where the test runs too."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, text=None):
        program = Path(sys.executable).with_name("ringstep")
        return subprocess.run(
            [program, *arguments.split()], input=text, capture_output=True, text=True, check=False
        )

    return run


@pytest.fixture
def answers(command):
    return lambda query: list(map(json.loads, command(f"{query} --json").stdout.splitlines()))
