"""The README's curl lines, run as they are written."""

import json
import subprocess

from benchmarks.server import ROOT, serve


def test_the_readme_gets_an_answer_from_each_endpoint():
    lines = [
        line for line in (ROOT / "README.md").read_text(encoding="utf-8").splitlines() if line[:5] == "curl "
    ]
    with serve() as server:
        commands = [line.replace("http://127.0.0.1:8000", server.url) + " --noproxy '*'" for line in lines]
        decision, completion, ehcp = (
            json.loads(subprocess.check_output(command, shell=True, cwd=ROOT)) for command in commands
        )
    assert decision["recommendation"] == "go"
    assert (
        0 < completion["completion_probability"]["lower"] < completion["completion_probability"]["upper"] < 1
    )
    assert len(ehcp["receivers"]) == 5
