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
    """Gives the JSON answers of a command, which must end with the expected exit code."""

    def run(query, exit_code=0):
        ended = command(f"{query} --json")
        assert ended.returncode == exit_code, ended.stderr
        return [json.loads(line) for line in ended.stdout.splitlines()]

    return run
