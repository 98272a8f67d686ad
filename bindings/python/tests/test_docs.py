"""The examples in docstrings, in the manual and in the notebook run, and the stubs are true."""

import doctest
import importlib
import pkgutil
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import ringstep

ROOT = Path(__file__).parents[3]


def test_docstring_examples():
    names = [f"ringstep.{module.name}" for module in pkgutil.iter_modules(ringstep.__path__)]
    modules = [ringstep, *map(importlib.import_module, names)]
    results = [doctest.testmod(module, extraglobs={"ringstep": ringstep}) for module in modules]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) >= 25


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "manual", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.failed == 0
    assert result.attempted >= 10


def test_the_notebook_is_stored_without_output_and_runs():
    notebook = nbformat.read(ROOT / "examples/networks.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    nbclient.execute(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = {kind for output in outputs for kind in output.get("data", ())}
    assert {"image/png", "image/svg+xml"} <= kinds


def test_the_stubs(tmp_path):
    command = [sys.executable, "-m", "mypy.stubtest", "ringstep._core"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout
