"""Made-up plays, as request bodies, for the manual, the console and the tests."""

import json
from pathlib import Path
from typing import Any, Literal

FOLDER = Path(__file__).parent


def example(name: Literal["live_frame", "whole_play"]) -> dict[str, Any]:
    return json.loads((FOLDER / f"{name}.json").read_bytes())
