"""The rest of a tracked play's situation: its season from its own files, and the others from `--pbp`."""

from dataclasses import replace

import polars as pl
import pytest

from hashmark.files.tracking import read_plays
from hashmark.files.tracking.play_by_play import Miss, PlayByPlay
from hashmark.files.tracking.season import season_of
from tests.tracking.made_up import GAME, PLAY, edition, with_second_play, write
from tests.tracking.test_commands import run

ROW = {
    **{"game_id": "2029_17_VIS_HOM", "old_game_id": str(GAME), "play_id": float(PLAY), "home_team": "HOM"},
    **{"posteam": "VIS", "qtr": 2, "quarter_seconds_remaining": 664, "down": 3, "ydstogo": 7},
    **{"yardline_100": 70, "score_differential": -3, "spread_line": 6.5, "home_opening_kickoff": 1},
    **{"posteam_timeouts_remaining": 1, "defteam_timeouts_remaining": 2},
}


@pytest.fixture
def folder(tmp_path):
    return write(with_second_play(edition(2025)), tmp_path / "in")


def pbp_file(folder, **changes):
    pl.DataFrame([ROW | changes]).write_csv(path := folder / "pbp.csv")
    return path


@pytest.mark.parametrize(
    ("game", "facts", "season", "season_type"),
    [
        (2023091000, {}, 2023, "REG"),
        (2024010713, {}, 2023, "REG"),
        (2022010915, {"week": 18}, 2021, "REG"),
        (2021010900, {"week": 18}, 2020, "POST"),
        (2024011300, {"week": 1}, 2023, "POST"),
        (2024021100, {"season": "2023-24"}, 2023, "POST"),
        (7, {"season": "2022", "week": 19}, 2022, "POST"),
        (7, {"season": "2022.0", "season_type": "div"}, 2022, "POST"),
        (7, {"season": "2022"}, 2022, None),
        (7, {"week": 3}, None, None),
        (2024133100, {}, None, None),
        (-(2**53), {}, None, None),
    ],
)
def test_a_game_has_the_season_that_its_files_tell(game, facts, season, season_type):
    expected = {"season": season, "season_type": season_type}
    assert season_of(game, facts) == {name: value for name, value in expected.items() if value}


def test_the_date_in_every_real_id_gives_its_season_and_playoffs(data):
    games = pl.read_parquet(data / "pbp/*.parquet", columns=["old_game_id", "season", "season_type"]).unique()
    for game in games.filter(pl.col("season") >= 2002).to_dicts():
        assert season_of(int(game.pop("old_game_id")), {}) == game


@pytest.mark.parametrize("year", [2019, 2025, 2026])
def test_a_play_of_new_years_day_is_of_the_season_before(tmp_path, year):
    (play,) = read_plays([write(edition(year), tmp_path)])
    assert play.game == {"season": 2029, "season_type": "REG"}


def test_a_joined_play_has_the_rest_from_the_offenses_side_and_keeps_its_own(folder, tmp_path):
    play = replace(next(read_plays([folder])), game={"defteam_timeouts_remaining": 0})
    joined = PlayByPlay([pbp_file(tmp_path, yardline_100=71)]).join(play)
    expected = {"posteam_timeouts_remaining": 1, "defteam_timeouts_remaining": 0, "season": 2029}
    assert joined.game.items() >= (expected | {"posteam_favored_by": -6.5, "receive_2h_ko": True}).items()
    assert joined.situation == play.situation


@pytest.mark.parametrize(
    ("changes", "miss"),
    [
        ({"old_game_id": "NA"}, Miss.ABSENT),
        ({"down": None}, Miss.ABSENT),
        ({"down": 2}, Miss.DIFFERENT),
        ({"yardline_100": 30}, Miss.DIFFERENT),
        ({"spread_line": "pick"}, Miss.UNREADABLE),
        ({"posteam_timeouts_remaining": 7}, Miss.UNREADABLE),
    ],
)
def test_a_row_that_is_not_soundly_this_plays_is_not_joined(folder, tmp_path, changes, miss):
    assert PlayByPlay([pbp_file(tmp_path, **changes)]).join(next(read_plays([folder]))) is miss


def test_the_run_says_how_many_plays_were_joined(folder):
    said = run("report", folder, "--pbp", pbp_file(folder)).stderr
    assert "Joined 1 to the play-by-play, and left 1 with defaults: 1 not in it." in said
    assert "Skipped" not in said


def test_play_by_play_that_cannot_be_used_stops_the_run_by_name(folder, tmp_path):
    pbp = pbp_file(tmp_path)
    assert "is an input" in run("report", folder, "--pbp", pbp, "--skipped", pbp, code=2).stderr
    assert "none.csv: is not a file" in run("report", folder, "--pbp", tmp_path / "none.csv", code=2).stderr
    pl.read_csv(pbp).drop("old_game_id").write_csv(pbp)
    assert "no column named old_game_id" in run("report", folder, "--pbp", pbp, code=2).stderr


def test_real_plays_join_their_real_rows(data):
    pbp = PlayByPlay(data / f"pbp/play_by_play_{season}.parquet" for season in (2017, 2021))
    plays = [pbp.join(play) for year in ("2019", "2023") for play in read_plays([data / "tracking" / year])]
    assert len(plays) == 13 and all("posteam_favored_by" in play.game for play in plays)
    (overtime,) = (play for play in plays if play.situation.qtr == 5)
    assert overtime.game["ot_possession"] == 3
