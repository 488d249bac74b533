"""Times sportsdataverse's port of the nfl4th algorithm. It runs in the peer's own environment.

Each line of input is a JSON array of situations in our fields, and each line of output is the seconds that
the peer took to decide them. Its NFL twin downloads models, so this is the college one, whose models ship.
"""

import json
import sys
import time
from typing import Any

import pandas as pd
from sportsdataverse.cfb.cfb_fourth_down import get_4th_down_probs

QUARTER_SECONDS = 900


def _row(situation: dict[str, Any]) -> dict[str, Any]:
    quarter, clock = situation["qtr"], situation["quarter_seconds_remaining"]
    return {
        "start.down": 4,
        "start.distance": situation["ydstogo"],
        "start.yardsToEndzone": situation["yardline_100"],
        "start.pos_team_spread": situation["posteam_favored_by"],
        "pos_score_diff_start": situation["score_differential"],
        "start.TimeSecsRem": clock + QUARTER_SECONDS * (quarter % 2),
        "start.adj_TimeSecsRem": clock + QUARTER_SECONDS * (4 - quarter),
        "start.pos_team_receives_2H_kickoff": int(situation.get("receive_2h_ko") or 0),
        "start.posTeamTimeouts": situation["posteam_timeouts_remaining"],
        "start.defPosTeamTimeouts": situation["defteam_timeouts_remaining"],
        "start.is_home": 1,
        "period": quarter,
        "season": situation["season"],
        "overUnder": situation["total_line"],
        "homeTeamSpread": -situation["posteam_favored_by"],
    }


for line in sys.stdin:
    plays = pd.DataFrame([_row(situation) for situation in json.loads(line)])
    start = time.perf_counter()
    decided = get_4th_down_probs(plays)
    seconds = time.perf_counter() - start
    assert decided["go_wp"].notna().all()
    print(seconds, flush=True)
