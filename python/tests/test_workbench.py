"""The workbench as the package starts it, and the Python that it shows with each answer."""

import json
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

CASES = json.loads((Path(__file__).parents[2] / "crates/workbench/tests/recipes.json").read_text())


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbench")
    # A contestant's own file must not hide a module from the engines.
    (folder / "fractions.py").write_text("raise SystemExit(1)")
    start = "import sys; del sys.path[0]; from gunbai.__main__ import main; main()"
    command = [sys.executable, "-c", start, "workbench", "--no-open", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        links = (re.search(r"(http://\S+)#key=(\w+)", line) for line in server.stdout)
        address, key = next(filter(None, links)).groups()
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def ask(case):
            body = json.dumps({"kind": "ask", **case}).encode()
            headers = {"Authorization": f"Bearer {key}"}
            with opener.open(urllib.request.Request(address + "api/ask", body, headers)) as reply:
                return json.loads(reply.readlines()[-1])

        yield ask
        server.terminate()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["question"]["view"])
def test_each_answers_python_gives_that_answer(ask, case, tmp_path, monkeypatch, capsys):
    recipe = ask(case)["recipe"]
    for file in recipe["files"]:
        (tmp_path / file["name"]).write_text(file["text"])
    monkeypatch.chdir(tmp_path)
    exec(recipe["python"], {})
    assert case.get("python", case["expected"]) in capsys.readouterr().out
