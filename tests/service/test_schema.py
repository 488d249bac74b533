import subprocess

from benchmarks.server import HASHMARK, ROOT


def test_schemathesis_finds_no_500_and_no_answer_outside_the_schema(server, tmp_path):
    command = [HASHMARK.with_name("schemathesis"), "--config-file", ROOT / "tests/service/schemathesis.toml"]
    result = subprocess.run(
        [*command, "run", f"{server.url}/openapi.json"], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Traceback" not in server.log.read_text()
