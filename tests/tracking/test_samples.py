"""The readers, on the real files of every edition."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from hashmark.errors import InputError
from hashmark.files.tracking import File, read_plays
from hashmark.files.tracking.context import PASS_RESULTS, Context
from hashmark.files.tracking.description import final_ending
from hashmark.files.tracking.layouts import Layout
from hashmark.passing.orientation import check_orientation
from hashmark.throws.contract import play_from_json, play_to_json

TRAINING_GAP = 1.0  # yards from receiver to ball at arrival: the median over the training set's completions


@pytest.fixture(scope="module")
def samples(data):
    tracking = data / "tracking"
    paths = {year: [tracking / year] for year in ("2019", "2021", "2023", "2024")} | {
        "2026": [tracking / "2026/input_2023_w01.csv"],
        "2026 parquet": [tracking / "2026/input_87_plays.parquet", data / "passes"],
    }
    skipped = {name: [] for name in paths}
    return {name: (list(read_plays(paths[name], skipped[name])), skipped[name]) for name in paths}


def gap(play):
    target = play.ids.index(play.target)
    return np.hypot(play.x[-1, target] - play.ball[-1, 0], play.y[-1, target] - play.ball[-1, 1])


@pytest.mark.parametrize(
    ("name", "read", "thrown", "arrived"),
    [
        ("2019", 6, 5, 4),
        ("2021", 6, 5, 5),
        ("2023", 7, 6, 0),
        ("2026", 23, 23, 23),
        ("2026 parquet", 87, 87, 87),
    ],
)
def test_every_sample_pass_is_read_and_scored(samples, models, name, read, thrown, arrived):
    plays, skipped = samples[name]
    assert (len(plays), skipped) == (read, [])
    assert sum(play.target is not None and play.complete is not None for play in plays) == thrown
    assert sum(play.arrival_time is not None for play in plays) == arrived
    for play in plays:
        assert 1 <= len(play.having("receiver")) <= 5
        assert len(play.having("passer")) == 1
        result = models.passing.ehcp(play_from_json(play_to_json(play)))
        assert ((result.estimate > 0) & (result.estimate < 1)).all()


@pytest.mark.parametrize("name", ["2019", "2021", "2023", "2026", "2026 parquet"])
def test_any_frame_of_a_real_play_passes_in_its_own_direction_and_no_other(samples, name):
    for play in samples[name][0]:
        for frame in np.flatnonzero(play.times <= (play.throw_time or np.inf)):
            rest = replace(play, times=play.times[frame:], x=play.x[frame:])
            check_orientation(rest)
            with pytest.raises(InputError, match="play_direction"):
                check_orientation(replace(rest, direction="left" if play.direction == "right" else "right"))


def test_the_real_2025_charting_gives_each_pass_its_routes_and_target(data):
    context = Context()
    context.add(File("player_play", data / "tracking/2025/player_play.parquet"), Layout.PLAYER_PLAYS)
    assert sum(len(facts["route_runners"]) for facts in context.plays.values()) == 42_779
    assert sum("target_nfl_id" in facts for facts in context.plays.values()) == 8_372


def test_descriptions_give_the_recorded_ending_of_every_real_2025_play(data):
    plays = pl.read_parquet(data / "tracking/2025/plays.parquet")
    told = [final_ending(description, None) for description in plays["playDescription"]]
    assert told == [PASS_RESULTS.get(result) for result in plays["passResult"]]


def test_a_real_catch_that_was_reversed_is_incomplete(data):
    context = Context()
    context.add(File("plays", data / "tracking/2021/plays.csv"), Layout.PLAYS)
    context.add(File("games", data / "tracking/2021/games.csv"), Layout.GAMES)
    details = context.play((2018120600, 1728)).details()
    assert (details["ending"], details["complete"]) == ("incomplete", False)


def test_the_2024_run_is_skipped_as_no_pass(samples):
    plays, (skipped,) = samples["2024"]
    assert (plays, skipped.reason) == ([], "event: not a pass play")


@pytest.mark.parametrize("name", ["2019", "2021", "2023", "2026", "2026 parquet"])
def test_the_spot_and_the_direction_put_the_line_between_the_teams(samples, name):
    for play in samples[name][0]:
        forward = play.x[0] if play.direction == "right" else 120 - play.x[0]
        past_line = forward - (110 - play.situation.yardline_100)
        assert -2.5 < past_line[play.having("receiver")].max() < 1
        assert past_line[play.having("defender")].min() > -1


@pytest.mark.parametrize("name", ["2019", "2021", "2026", "2026 parquet"])
def test_gaps_at_arrival_are_like_the_training_set(samples, name):
    gaps = [gap(play) for play in samples[name][0] if play.complete and play.arrival_time]
    assert np.median(gaps) == pytest.approx(TRAINING_GAP, abs=0.35)


def test_a_ball_track_that_runs_seconds_late_gives_no_arrival(samples):
    (play,) = [play for play in samples["2019"][0] if play.play_id == "160"]
    assert (play.throw_time, play.arrival_time) == (2.5, None)


def test_the_description_finds_the_charted_targets(data, samples, tmp_path):
    for name in ("week14", "plays", "games"):
        (tmp_path / f"{name}.csv").symlink_to(data / f"tracking/2021/{name}.csv")
    assert [play.target for play in read_plays([tmp_path])] == [play.target for play in samples["2021"][0]]


def test_situations_and_times_equal_the_training_set(data, samples):
    passes = pl.read_parquet(data / "passes/passes.parquet").rows_by_key(["game_id", "play_id"], named=True)
    for play in samples["2026"][0]:
        (row,) = passes[int(play.game_id), int(play.play_id)]
        assert play.situation == tuple(row[field] for field in play.situation._fields)
        assert play.target == str(row["target_nfl_id"])
        assert play.throw_time == pytest.approx((row["num_frames_input"] - 1) / 10)
        assert play.arrival_time - play.throw_time == pytest.approx(row["num_frames_output"] / 10)


def test_the_real_supplementary_file_gives_the_training_set_its_situation(data, tmp_path):
    real = data / "tracking/2026/supplementary_data_one_real_row.csv"
    keys = pl.read_csv(real).select("game_id", "play_id").row(0, named=True)
    tracking = pl.read_csv(data / "tracking/2026/input_2023_w01.csv").filter(play_id=1193)
    at_the_30 = pl.col("x") + 37  # from the offense's own 33
    tracking.with_columns(at_the_30, **keys).write_csv(tmp_path / "input.csv")
    (play,) = read_plays([tmp_path / "input.csv", real])
    expected = pl.read_parquet(data / "passes/passes.parquet").filter(**keys).select(play.situation._fields)
    assert play.situation == expected.row(0)
