import numpy as np
import polars as pl
import pytest
from scipy.special import ndtr

from hashmark.passing.players import Players
from tests.passing.plays import frame, make, player
from training.passing.players import Effects, export_effects, fit_effects, lineup

RECEIVERS = ["A.J. Brown", "Amon-Ra St. Brown", "Marvin Mims Jr.", "Ty Johnson", "Mike Hill", "Max Hill"]
PASSERS = ["P.Mahomes", "J.Allen", "K.Allen"]


def facts(receivers, passers, **ids):
    columns = {"receiver": receivers, "passer": passers, "receiver_player_id": None, "passer_player_id": None}
    return pl.DataFrame(columns | ids).cast(pl.String)


@pytest.fixture(scope="module")
def players():
    """The men's effects at arrival are 1 to 9, in the order above, and at the throw ten times that."""
    who = lineup(facts(RECEIVERS, PASSERS * 2, receiver_player_id=[f"00-000000{n}" for n in range(6)]))
    draws = np.arange(1.0, 10)[:, None].repeat(4, axis=1)
    return Players(export_effects(who, Effects(draws, None), Effects(10 * draws, None)))


def named(receiver=None, passer=None, id="r"):
    target = player("r", 60, 20, name=receiver) | {"id": id}
    return make(frame(2.0, target, player("r2", 60, 30), player("q", 45, 26, name=passer)), target=id)


@pytest.mark.parametrize(
    ("name", "effect"),
    [
        *[("A.J. Brown", 1), ("AJ Brown", 1), ("A.Brown", 1), ("a brown", 1), ("A.St. Brown", 2)],
        *[("Marvin Mims", 3), ("M. Mims, Jr.", 3), ("Marvín Mims", 3), ("Mi.Hill", 5), ("Max Hill", 6)],
    ],
)
def test_a_receiver_is_known_by_any_usual_form_of_his_name(players, name, effect):
    assert players.skill(named(name), np.array([0]), at_throw=False).tolist() == [[effect] * 4]


@pytest.mark.parametrize(
    "name",
    [None, "Slot", "Brown", "M.Hill", "Tyler Johnson", "Antonio Brown", "Patrick Mahomes", "1. 2", "."],
)
def test_an_unknown_or_ambiguous_receiver_is_average(players, name):
    assert players.skill(named(name), np.array([0, 1]), at_throw=False) is None


def test_a_play_by_play_id_names_a_man_and_a_shirt_number_does_not(players):
    assert players.skill(named("M.Hill", id="00-0000005"), np.array([0]), at_throw=False)[0, 0] == 6
    assert players.skill(named(id="5"), np.array([0]), at_throw=False) is None


def test_the_passer_counts_for_every_receiver_with_the_effects_of_that_moment(players):
    play, rows = named("Ty Johnson", "Josh Allen"), np.array([1, 0, 0])
    assert players.skill(play, rows, at_throw=False)[:, 0].tolist() == [8, 12, 12]
    assert players.skill(play, rows, at_throw=True)[:, 0].tolist() == [80, 120, 120]


def test_a_model_without_effects_adds_nothing():
    assert Players({}).skill(named("Ty Johnson", "Josh Allen"), np.array([0]), at_throw=True) is None


def test_namesakes_are_told_apart_by_id_and_a_lone_name_keeps_his_id():
    ids = ["a", "b", "c", None, None]
    who = lineup(facts(["Al Bo", "Al Bo", "Cy Do", "Cy Do", None], None, receiver_player_id=ids))
    assert who.men.select("id", "passes").rows() == [("a", 1), ("b", 1), ("c", 2)]
    assert who.design.toarray().T.tolist() == [[1, 0, 0, 0, 0], [0, 1, 0, 0, 0], [0, 0, 1, 1, 0]]


def test_passes_that_name_nobody_fit_a_model_that_knows_nobody():
    who = lineup(facts([None] * 4, None))
    effects = fit_effects(who, np.arange(4) > 1, np.full(4, 0.5), draws=3, seed=0)
    players = Players(export_effects(who, effects, effects))
    assert players.skill(named("Ty Johnson", "Josh Allen"), np.array([0]), at_throw=True) is None


def test_the_spreads_are_recovered_and_the_intervals_hold_the_true_effects():
    random = np.random.default_rng(0)
    receiver, passer = np.arange(12_000) % 150, random.integers(30, size=12_000)
    skill, latent = random.normal(0, 0.3, 150), random.normal(0.5, 0.8, 12_000)
    complete = random.random(12_000) < ndtr(latent + skill[receiver])
    effects = fit_effects(lineup(facts(receiver, passer)), complete, ndtr(latent), draws=200, seed=0)
    assert effects.spreads[0].mean() == pytest.approx(0.3, abs=0.05) and effects.spreads[1].mean() < 0.05
    low, high = np.quantile(effects.draws[:150], [0.1, 0.9], axis=1)
    assert ((low < skill) & (skill < high)).mean() == pytest.approx(0.8, abs=0.08)
    # Shrunk by the right amount, an estimate is the mean of the truths behind it.
    assert np.polyfit(effects.draws[:150].mean(axis=1), skill, 1)[0] == pytest.approx(1, abs=0.12)
