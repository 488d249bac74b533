"""What a play's passer and receivers add to the chance of a catch, in each posterior draw n:

    P(catch)[n] = Phi( Phi^-1(p[n]) + receiver[n] + passer[n] )

p is the forecast for average players, after the mean over donors. Each man has one effect on a pass whose
arrival is known, and another on a forecast at the throw, which also holds where his passes tend to arrive.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hashmark.passing.play import Play, Role

ROLES: tuple[Role, ...] = ("receiver", "passer")

_SUFFIX = re.compile(r"[,\s]+(?:[js]r|ii|iii|iv|v)\.?$")
# Initials such as "A.J." are a whole first name. The "P." of "P.Mahomes" is only the start of one.
_PARTS = re.compile(r"(?P<first>(?:\w\.){2,}|[^.\s]+(?=[.\s]))(?P<dot>\.?)(?P<surname>.+)")
_LONGEST_NAME = 80  # characters; no man's is longer


class _Name(NamedTuple):
    first: str
    surname: str
    shortened: bool

    def could_shorten(self, other: "_Name") -> bool:
        return self.shortened and other.first.startswith(self.first)


def _parse(text: str | None) -> _Name | None:
    """In plain letters, without a Jr. One word, such as "Slot" or "Hill", is nobody's name."""
    if not text or len(text) > _LONGEST_NAME:
        return None
    if not (
        parts := _PARTS.fullmatch(_SUFFIX.sub("", unicodedata.normalize("NFKD", text).casefold().strip()))
    ):
        return None
    first, surname = (re.sub(r"[\W\d_]", "", parts[part]) for part in ("first", "surname"))
    return _Name(first, surname, bool(parts["dot"]) or len(first) == 1) if first and surname else None


class _Squad:
    """Everyone who was seen in one role."""

    def __init__(self, role: Role, arrays: Mapping[str, np.ndarray]) -> None:
        self.effects = arrays[f"{role}_effects"]  # [at arrival or at the throw, man, draw]
        self._by_id = {id_: man for man, id_ in enumerate(arrays[f"{role}_ids"].tolist()) if id_}
        self._by_surname: dict[str, dict[int, _Name]] = defaultdict(dict)
        for man, name in enumerate(map(_parse, arrays[f"{role}_names"].tolist())):
            if name:
                self._by_surname[name.surname][man] = name

    def find(self, id_: str | None, text: str | None) -> int | None:
        """By the play-by-play's id, which no shirt number is like, or by a name that fits just one man."""
        if id_ in self._by_id:
            return self._by_id[id_]
        if not (name := _parse(text)):
            return None
        kin = self._by_surname.get(name.surname, {}).items()
        same = [man for man, own in kin if own == name and not name.shortened]
        fits = same or [man for man, own in kin if own.could_shorten(name) or name.could_shorten(own)]
        return fits[0] if len(fits) == 1 else None


class Players:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._squads = {role: _Squad(role, arrays) for role in ROLES if f"{role}_effects" in arrays}

    def skill(self, play: Play, receivers: np.ndarray, at_throw: bool) -> np.ndarray | None:
        """The probit offset [receiver, draw] of a pass to each of these columns, which may repeat.

        A man who is unknown, or could be either of two, is average. None if every one of them is.
        """
        if not self._squads:
            return None
        columns, rows = np.unique(receivers, return_inverse=True)
        men, passers = list(zip(play.ids, play.names, strict=True)), play.having("passer")
        catching = self.effects("receiver", [men[column] for column in columns], at_throw)
        throwing = self.effects("passer", [men[passers[0]]] if len(passers) == 1 else [], at_throw)
        offsets = catching + throwing.sum(axis=0)
        return offsets[rows] if offsets.any() else None

    def effects(self, role: Role, men: Sequence[tuple[str | None, str | None]], at_throw: bool) -> np.ndarray:
        """[man, draw], for men given by id and name, in a model that has effects."""
        squad = self._squads[role]
        effects = np.zeros((len(men), squad.effects.shape[-1]))
        for row, (id_, name) in enumerate(men):
            if (man := squad.find(id_, name)) is not None:
                effects[row] = squad.effects[int(at_throw), man]
        return effects
