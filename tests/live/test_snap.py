"""Which of a game's fields a posted play gets, through the library."""

import pytest

import hashmark
from tests.live.games import MATCHUP
from tests.live.plays import SNAP, made_up

GAME = MATCHUP | {"home_favored_by": 3, "home_kicker_rating": 0.05, "away_kicker_rating": -0.1, "temp": 20}
THEIRS = SNAP | {"possession": "TB", "ball_on": "TB 36"}
AFTER = {"clock": "11:30", "down": 1, "distance": 10, "ball_on": "GB 48"}
SIDES = ("posteam_favored_by", "kicker_rating", "defteam_kicker_rating", "receive_2h_ko")
TIMEOUTS = ("posteam_timeouts_remaining", "defteam_timeouts_remaining")


def posted(scoreboards, play=None, possession=None, **matchup):
    live = hashmark.live_game(**GAME | matchup)
    if scoreboards:
        live.post(scoreboards)
    return live.post_play(play or made_up(), possession=possession)


def taken(answer, names):
    """Each field's value if it came from the game, and otherwise None."""
    situation = answer.play.throw.situation
    return tuple(getattr(situation, name) if name in answer.play.from_game else None for name in names)


@pytest.mark.parametrize(
    ("scoreboard", "team", "fields"),
    [(SNAP, "GB", (3, 0.05, -0.1, True, 1, 2)), (THEIRS, "TB", (-3, -0.1, 0.05, False, 2, 1))],
)
def test_a_play_gets_the_fields_of_the_team_whose_scoreboard_fits_it(scoreboard, team, fields):
    answer = posted([scoreboard])
    assert (answer.play.offense.code, answer.warnings) == (team, [])
    assert taken(answer, SIDES + TIMEOUTS) == fields


def test_a_play_is_worth_what_it_is_with_the_games_fields_written_out():
    answer = posted([SNAP])
    written_out = made_up() | {"situation": answer.play.throw.situation.model_dump(exclude_none=True)}
    whole, bare = hashmark.ehcp(written_out), hashmark.ehcp(made_up())
    for ours, theirs in zip(answer.play.throw.receivers, whole.receivers, strict=True):
        assert ours.frames[0].win_probability.estimate == pytest.approx(
            theirs.frames[-1].win_probability.estimate, abs=1e-4
        )
    assert whole.snap_win_probability.estimate > bare.snap_win_probability.estimate


def test_a_play_posted_late_has_its_own_snaps_team_score_and_timeouts():
    later = THEIRS | {"clock": "9:00", "home_score": 7, "home_timeouts": 0}
    answer = posted([SNAP, AFTER, later])
    assert (answer.play.offense.code, answer.play.score) == ("GB", {"TB": 0, "GB": 0})
    assert taken(answer, TIMEOUTS) == (1, 2)


def test_a_timeout_before_the_snap_counts_and_one_after_the_play_does_not():
    before, after = {"clock": "11:40", "away_timeouts": 1}, {"clock": "11:33", "home_timeouts": 0}
    assert taken(posted([SNAP, before, after, AFTER]), TIMEOUTS) == (1, 1)


@pytest.mark.parametrize(
    "change", [{"clock": "11:33"}, {"clock": "12:30"}, {"ball_on": "GB 37", "distance": 6}]
)
def test_a_scoreboard_fits_though_its_clock_or_its_spot_is_a_little_off(change):
    assert posted([SNAP | change]).play.offense.code == "GB"


def test_the_end_of_a_quarter_fits_the_next_ones_first_snap():
    assert posted([SNAP | {"clock": "0:00"}], made_up(qtr=2, quarter_seconds_remaining=900)).play.score


@pytest.mark.parametrize(
    "scoreboards",
    [
        [],
        [SNAP | {"clock": "14:00"}],
        [SNAP | {"clock": "10:00"}],
        [SNAP | {"qtr": 2}],
        [SNAP | {"down": 3}],
        [SNAP | {"home_score": 3}],
        [SNAP | {"ball_on": "TB 36"}],
        [SNAP, THEIRS | {"clock": "11:45"}],
    ],
)
def test_with_no_one_teams_scoreboard_only_what_both_teams_share_is_taken(scoreboards):
    answer = posted(scoreboards)
    assert (answer.play.offense, set(answer.play.from_game)) == (None, {"season", "temp"})
    assert "send possession" in answer.warnings[0]
    assert {*TIMEOUTS, "posteam_favored_by"} <= set(answer.play.throw.assumed)


def test_possession_gives_the_teams_fields_and_never_the_other_teams_timeouts():
    answer = posted([SNAP], possession="tam")
    assert taken(answer, SIDES + TIMEOUTS) == (-3, -0.1, 0.05, False, None, None)
    assert "timeouts are not taken" in answer.warnings[0]
    assert taken(posted([SNAP, THEIRS | {"clock": "11:45"}], possession="GB"), TIMEOUTS) == (1, 2)


def test_what_the_game_has_only_guessed_is_not_taken():
    assert "receive_2h_ko" in posted([SNAP], opening_kickoff_received_by=None).play.throw.assumed
    overtime, play = SNAP | {"qtr": 5, "clock": "5:10"}, made_up(qtr=5, quarter_seconds_remaining=300)
    assert "ot_possession" in posted([overtime], play).play.throw.assumed
    assert taken(posted([overtime | {"ot_possession": 2}], play), ["ot_possession"]) == (2,)


def test_the_plays_own_fields_stand_and_its_kicker_keeps_his_own_rating():
    kicker = hashmark.specialists().filter(role="kicker")["id"][0]
    answer = posted([SNAP], made_up(posteam_timeouts_remaining=3, kicker=kicker))
    assert answer.play.throw.situation.posteam_timeouts_remaining == 3
    assert taken(answer, [*TIMEOUTS, "kicker_rating"]) == (None, 2, None)


def test_a_matchups_unknown_kicker_does_not_cost_the_play_its_other_fields():
    assert taken(posted([SNAP], home_punter="Nobody At All"), ["punter", *TIMEOUTS]) == (None, 1, 2)


def test_fields_of_the_game_that_the_play_contradicts_give_way_with_a_warning():
    playoffs = SNAP | {"qtr": 5, "clock": "5:10", "home_timeouts": 3}
    play = made_up(qtr=5, quarter_seconds_remaining=300, season_type="REG")
    answer = posted([playoffs], play, season_type="POST")
    assert answer.play.from_game == []
    assert "do not fit this play" in answer.warnings[0]


def test_the_librarys_play_follows_the_game_outlasts_a_bad_one_and_can_be_removed():
    live = hashmark.live_game(**GAME)
    assert live.post_play(hashmark.example_play()).play.offense is None
    live.post([SNAP])
    with pytest.raises(hashmark.InputError, match="possession"):
        live.post_play({"play": made_up(30), "possession": "KC"})
    with pytest.raises(hashmark.InputError, match="throw_time"):
        live.post_play(made_up(30) | {"throw_time": 9, "arrival_time": None})
    assert live.play().to_frame()["team_nickname"].to_list() == ["Packers"] * 5
    assert live.now().text["replay_text"] == "2nd & 7, Q1 11:40"
    assert (live.remove_play().play, live.now().replay) == (None, None)
