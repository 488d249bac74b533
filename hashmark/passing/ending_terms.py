"""What the four linear models of a pass's ending read of it."""

import numpy as np

from hashmark.passing.catalog import COLUMN, Table, downfield_speed

MODELS = ("run", "return", "out_of_bounds", "interception")
CRAMPED = 8.0  # yards from the goal line at which a runner has lost half of the room that he would have

# Each term is a quantity held between two bounds, and names the models that use it. Two terms of one
# quantity let its effect bend. They were chosen on weeks held out of training.
_MEASURED = [
    ("arrival_separation", 0, 5, "run out_of_bounds interception"),
    ("arrival_separation", 3, 5, "run"),
    ("arrival_speed", 0, 11, "run out_of_bounds"),
    ("ball_sideline_distance", -1, 3, "run out_of_bounds interception"),
    ("ball_sideline_distance", 0, 8, "run out_of_bounds"),
    ("ball_sideline_distance", 0, 16, "out_of_bounds interception"),
    ("ball_end_line_distance", -1, 3, "interception"),
    ("outward_speed", -9, 9, "run out_of_bounds"),
    ("defender_ahead", -5, 5, "run"),
    ("closing_speed", -10, 10, "run"),
    ("acceleration", -8, 8, "run"),
    ("defender_undercut", -4, 4, "run interception"),
    ("separation", 0, 5, "run interception"),
    ("help_separation", 0, 5, "run"),
    ("arrival_ball_receiver_distance", 0, 2, "run interception"),
    ("arrival_ball_receiver_distance", 0, 6, "interception"),
    ("nearest_to_ball", 0, 2, "interception"),
    ("nearest_to_ball", 0, 5, "interception"),
    ("ball_long", -4, 4, "interception"),
]
_WORKED_OUT = [
    ("depth", -15, 0, "run return"),
    ("depth", 0, 6, "run return"),
    ("depth", 0, 20, "run out_of_bounds interception return"),
    ("depth", 20, 60, "run return"),
    ("downfield_speed", -11, 11, "run"),
    ("downfield_speed", 0, 11, "run"),
    ("cramped", 0, 1, "run return"),
    ("in_end_zone", 0, 1, "return"),
    ("constant", 1, 1, " ".join(MODELS)),
]
_TERMS = _MEASURED + _WORKED_OUT
_COLUMNS = np.array([COLUMN[name] for name, *_ in _MEASURED])
_LOW, _HIGH = np.array([term[1:3] for term in _TERMS], np.float32).T[:, :, None]

USED_BY = {model: np.array([model in term[3].split() for term in _TERMS]) for model in MODELS}
# Passers never throw to a blanketed back, so what separation does to his run cannot be learned from throws.
BUT_SEPARATION = np.array([name not in ("separation", "arrival_separation") for name, *_ in _TERMS])


def catch_depth(passes: Table) -> np.ndarray:
    """Yards past the line, as the play-by-play counts them: to the receiver, not to where it would land."""
    gap = passes["arrival_ball_receiver_x"]
    return passes["ball_depth"] - np.where(np.isnan(gap), 0, gap)


def terms(passes: Table, depth: np.ndarray, to_goal: np.ndarray | int) -> np.ndarray:
    """[row, term, lane], for balls that are caught at `depth`. What is unknown is at its lower bound."""
    room = to_goal - depth
    worked_out = {
        "depth": depth,
        "downfield_speed": downfield_speed(passes["arrival_speed"], passes["arrival_direction"]),
        "cramped": CRAMPED / (CRAMPED + np.maximum(room, 0)),
        "in_end_zone": room <= 0,
        "constant": 1,
    }
    values = np.empty((len(depth), len(_TERMS), depth.shape[1]), np.float32)
    values[:, : len(_MEASURED)] = passes.values[:, _COLUMNS]
    for place, (name, *_) in enumerate(_WORKED_OUT, len(_MEASURED)):
        values[:, place] = worked_out[name]
    return np.minimum(np.fmax(values, _LOW, out=values), _HIGH, out=values)
