import doctest
from pathlib import Path

import nbclient
import nbformat
import pytest

import gunbai

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["docs/python.md", "README.md", "README.ja.md"])
def test_the_manuals_examples_print_what_it_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text("utf-8").replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 0) == (0, True)


def test_the_packages_own_example_runs():
    assert doctest.testmod(gunbai).failed == 0


def test_the_notebook_runs_and_draws():
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    nbclient.execute(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 4
