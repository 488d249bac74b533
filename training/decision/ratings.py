"""Rates kickers and punters on their earlier kicks, after Brill, Yurko and Wyner."""

from typing import NamedTuple

import numpy as np
import polars as pl


class Memory(NamedTuple):
    """rating = decayed results over expected / (shrinkage + decayed count) + what is left of `debut`."""

    decay: float  # a kick
    shrinkage: float  # kicks
    debut: float = 0.0  # the rating of a man who has never kicked


DEBUT_FADES_KICKS = 10


def rate(kicks: pl.DataFrame, role: str, memory: Memory) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Each kick's rating from the man's earlier games, and the arrays of a `Roster`.

    `kicks` is in order of date, with `over_expected`, and `weight`: how much of a kick each counts as.
    """
    man = f"{role}_player_id"
    count = pl.col("weight").cum_sum().over(man)

    def decayed(name: str) -> pl.Expr:
        return (pl.col(name) * memory.decay**-count).cum_sum().over(man) * memory.decay**count

    rating = decayed("over_expected") / (memory.shrinkage + decayed("weight"))
    games = (
        kicks.with_columns(rating=rating + memory.debut * (-count / DEBUT_FADES_KICKS).exp())
        .group_by(man, "game_date", maintain_order=True)
        .agg(pl.col("rating", f"{role}_player_name", "posteam").last(), kicks=(pl.col("weight") == 1).sum())
        .sort(man, "game_date")
        .with_columns(before=pl.col("rating").shift(1, fill_value=memory.debut).over(man))
    )
    men = games.group_by(man, maintain_order=True).agg(
        name=pl.col(f"{role}_player_name").last().fill_null(""),
        team=pl.col("posteam").last(),
        kicks=pl.col("kicks").sum(),
        games=pl.len(),
    )
    roster = {name: np.array(men[name].to_list()) for name in ("name", "team", "kicks", "games")} | {
        "id": np.array(men[man].to_list()),
        "date": np.array(games["game_date"].to_list()),
        "rating": games["rating"].to_numpy().round(6),
        "debut": np.array(memory.debut),
    }
    before = kicks.join(games, on=[man, "game_date"], how="left", maintain_order="left")["before"]
    return before.to_numpy(), roster
