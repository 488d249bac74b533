"""The paper's figures as SVG: routes with EHCP along them (4 and 5), and posterior histograms (2 and 3)."""

from collections.abc import Callable, Iterator
from string import ascii_uppercase
from textwrap import wrap

import numpy as np

from hashmark.passing.play import END_ZONE, FIELD_LENGTH, FIELD_WIDTH, SAME_TIME, Play
from hashmark.passing.results import Completion, Ehcp
from hashmark.present.svg import Child, Markup, Value, document, element, points
from hashmark.present.tracked import label
from hashmark.present.words import interval_text, percent_text, signed_text
from hashmark.summary import summarize
from hashmark.throws.results import Throws

FIGURE_WIDTH, FIGURE_MARGIN, FIGURE_TOP = 1200, 24, 104  # pixels
FIELD_PIXELS = 620  # pixels on each side of the square that shows the field
FIGURE_INK, MUTED, RULE, TURF = "#14202e", "#5d6b7c", "#d5dbe1", "#eef3ec"
BLUE, GOLD, RUST, MAGENTA = "#2166ac", "#e8b400", "#c2491d", "#c51b8a"
# Viridis, which reads in grayscale and to the color-blind, stretched over the values that EHCP takes.
SCALE = np.array([(68, 1, 84), (59, 82, 139), (33, 145, 140), (94, 201, 98), (253, 231, 37)])
SCALE_STOPS = np.linspace(0.2, 1, len(SCALE))
HASH_MARKS = (70.75 / 3, FIELD_WIDTH - 70.75 / 3)  # yards from a sideline
UNSUPPORTED = "no throws like it in training"
HISTOGRAM_EDGES = np.linspace(0, 1, 101)

ToPixels = Callable[[np.ndarray, np.ndarray], np.ndarray]
Marks = dict[str, int]  # the row that each kind of symbol marks


def routes_figure(play: Play, throws: Throws, level: float) -> Markup:
    """Each route, colored by its EHCP, beside that EHCP over time."""
    result, receivers = throws.ehcp, _receivers(throws.ehcp)
    rows = {"best": result.best, "best_first_down": result.best_first_down, "best_value": throws.best_value}
    marks = {kind: row for kind, row in rows.items() if row is not None}
    shown = (play.times >= 0) & (play.times <= result.time.max() + SAME_TIME)
    to_pixels = _view(play, shown)
    left, step = 2 * FIGURE_MARGIN + FIELD_PIXELS, min(FIELD_PIXELS / len(receivers), 150)
    question = "if the ball were thrown now" if result.anchor == "throw" else "if the ball arrived here"
    return _page(
        label(play.heading),
        f"EHCP {question}, with {level:.0%} intervals",
        FIGURE_TOP + FIELD_PIXELS + 88,
        _group(
            FIGURE_MARGIN,
            FIGURE_TOP,
            element(
                "svg",
                _field(play, to_pixels),
                _players(play, result, marks, shown, to_pixels),
                width=FIELD_PIXELS,
                height=FIELD_PIXELS,
            ),
        ),
        (
            _group(
                left,
                FIGURE_TOP + place * step,
                _curve(play, result, marks, player, level, FIGURE_WIDTH - FIGURE_MARGIN - left, step),
            )
            for place, player in enumerate(receivers)
        ),
        _group(FIGURE_MARGIN, FIGURE_TOP + FIELD_PIXELS + 30, _key(), _best_value(play, throws)),
    )


def posterior_figure(play: Play, result: Ehcp, completion: Completion | None, level: float) -> Markup:
    """The draws of each receiver's last EHCP and, behind the target's, of the pass that was really thrown."""
    receivers, step, left, width = _receivers(result), 104, 290, FIGURE_WIDTH - 290 - 2 * FIGURE_MARGIN
    panels = []
    for place, player in enumerate(receivers):
        row = result.rows_of(player)[-1]
        layers = [(f"EHCP at {result.time[row]:.1f} s", result.draws[row], BLUE, result.in_support[row])]
        if completion and play.ids[player] == play.target:
            layers.append(("The real pass", completion.draws, RUST, completion.in_support))
        panels.append(
            _group(
                0,
                FIGURE_TOP + place * step,
                _text(FIGURE_MARGIN, 28, _name(play, result, player), font_weight=600),
                (
                    _text(
                        FIGURE_MARGIN,
                        50 + 19 * line,
                        f"{what}: {_interval(draws, level) if supported else 'not in support'}",
                        fill=color if supported else MUTED,
                        font_size=14,
                    )
                    for line, (what, draws, color, supported) in enumerate(layers)
                ),
                _group(
                    left,
                    0,
                    (
                        _histogram(draws, color, width, step - 22)
                        for _, draws, color, shown in layers
                        if shown
                    ),
                ),
                _line(left, step - 22, left + width, step - 22, stroke=MUTED),
            )
        )
    bottom = FIGURE_TOP + step * len(receivers) - 22
    ticks = [(left + width * tenth / 10, f"{tenth * 10}%") for tenth in range(11)]
    axis = [
        (_line(x, FIGURE_TOP, x, bottom), _note(x, bottom + 20, text, text_anchor="middle"))
        for x, text in ticks
    ]
    return _page(
        label(play.heading),
        f"Posterior draws of the chance of a catch, with {level:.0%} intervals",
        bottom + 44,
        axis,
        panels,
    )


def _page(title: str, subject: str, height: float, *parts: Child) -> Markup:
    lines = wrap(title, 140, max_lines=2, placeholder=" ...")
    return document(
        FIGURE_WIDTH,
        height,
        f"{subject}. {title}",
        element("rect", width="100%", height="100%", fill="white"),
        _text(FIGURE_MARGIN, 38, subject, font_size=22, font_weight=700),
        (_text(FIGURE_MARGIN, 64 + 20 * place, line, fill=MUTED) for place, line in enumerate(lines)),
        parts,
        font_size=15,
        fill=FIGURE_INK,
    )


def _view(play: Play, shown: np.ndarray) -> ToPixels:
    """The whole width of the field and the action's length, seen from behind the offense."""
    sign = 1 if play.direction == "right" else -1
    watched = [*play.having("receiver"), *play.having("passer")]
    along = np.append(sign * play.x[shown][:, watched], sign * _line_at(play, 0))
    if play.arrival_time is not None:
        along = np.append(along, sign * _landing(play)[0])
    near, far = np.nanmin(along), np.nanmax(along)
    yard = FIELD_PIXELS / max(FIELD_WIDTH + 4, far - near + 8)

    def to_pixels(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        offsets = np.stack([sign * (y - FIELD_WIDTH / 2), sign * x - (near + far) / 2], axis=-1)
        return FIELD_PIXELS / 2 - yard * offsets

    return to_pixels


def _line_at(play: Play, gain: float) -> float:
    """The x of the line that is `gain` yards past the line of scrimmage."""
    from_end = END_ZONE + play.situation.yardline_100 - gain
    return FIELD_LENGTH - from_end if play.direction == "right" else from_end


def _landing(play: Play) -> np.ndarray:
    return play.ball[np.abs(play.times - (play.arrival_time or 0)).argmin()]


def _field(play: Play, to_pixels: ToPixels) -> Iterator[Child]:
    def at(x: float, y: float) -> list[float]:
        return to_pixels(np.array(x), np.array(y)).tolist()

    def patch(start: float, end: float, fill: str) -> Markup:
        corners = at(start, 0), at(end, 0), at(end, FIELD_WIDTH), at(start, FIELD_WIDTH)
        return element("polygon", points=points((x, y) for x, y in corners), fill=fill, stroke=MUTED)

    yield patch(0, FIELD_LENGTH, "#d7e3d3"), patch(END_ZONE, FIELD_LENGTH - END_ZONE, TURF)
    for yard in range(1, 100):
        x = END_ZONE + yard
        spans = [(y - 0.35, y + 0.35) for y in HASH_MARKS] if yard % 5 else [(0, FIELD_WIDTH)]
        yield (_line(*at(x, start), *at(x, end), stroke="#c3cfc0") for start, end in spans)
        if yard % 10 == 0:
            for across, down in (at(x, 3), at(x, FIELD_WIDTH - 3)):
                yield _text(
                    across, down - 4, str(min(yard, 100 - yard)), fill="#9fae9b", text_anchor="middle"
                )
    for gain, color in ((0, BLUE), (play.situation.ydstogo, GOLD)):
        x = _line_at(play, gain)
        yield _line(*at(x, 0), *at(x, FIELD_WIDTH), stroke=color, stroke_width=2)


def _players(
    play: Play, result: Ehcp, marks: Marks, shown: np.ndarray, to_pixels: ToPixels
) -> Iterator[Child]:
    tracks, others = to_pixels(play.x[shown], play.y[shown]), []
    for player, role in enumerate(play.roles):
        track = tracks[:, player][~np.isnan(tracks[:, player, 0])]
        if role != "receiver" and len(track):
            if role != "other":
                yield _path(track, stroke=RUST if role == "defender" else FIGURE_INK, opacity=0.3)
            others.append(_group(*track[-1], _symbol(role)))
    spots = to_pixels(result.x, result.y)
    for player in _receivers(result):
        rows = result.rows_of(player)
        yield _path(spots[rows], stroke=MUTED, stroke_width=1.5, stroke_dasharray="2 4")
        for row in rows[1:][result.in_support[rows[1:]]]:
            yield _path(spots[row - 1 : row + 1], stroke=_color(result.estimate[row]), stroke_width=7)
    if play.arrival_time is not None and not np.isnan(landing := _landing(play)).any():
        if play.target is not None:
            late, target = play.times >= result.time.max(), play.ids.index(play.target)
            run = to_pixels(play.x[late, target], play.y[late, target])
            yield _path(run[~np.isnan(run[:, 0])], stroke=MUTED, stroke_width=1.5)
        yield _group(*to_pixels(*landing), _symbol("ball"))
    ends = [spots[result.rows_of(player)[-1]] for player in _receivers(result)]
    yield (_group(*end, element("circle", r=8.5, fill="white", stroke=FIGURE_INK)) for end in ends)
    yield others  # above the discs, or a defender in tight coverage would be hidden
    for letter, (x, y) in zip(ascii_uppercase, ends, strict=False):
        yield _text(x, y + 4, letter, text_anchor="middle", font_size=12, font_weight=700)
    yield (_group(*spots[row], _symbol(kind)) for kind, row in marks.items())


def _curve(
    play: Play, result: Ehcp, marks: Marks, player: int, level: float, width: float, height: float
) -> Iterator[Child]:
    """One receiver's EHCP over time. The band is drawn only where training has throws like it."""
    rows, end = result.rows_of(player), max(result.time.max(), 1.0)
    summary = summarize(result.estimate[rows], result.draws[rows], level)
    left, right, top, bottom = 40, width - 14, 26, height - 26

    def at(values: np.ndarray, times: np.ndarray = result.time[rows]) -> np.ndarray:
        return np.column_stack([left + (right - left) * times / end, bottom - (bottom - top) * values])

    last = rows[-1]
    yield _text(0, 14, _name(play, result, player), font_weight=600)
    when = f"at {result.time[last]:.1f} s"
    if result.in_support[last]:
        yield _text(right, 14, f"{_interval(result.draws[last], level)} {when}", text_anchor="end")
    else:
        yield _note(right, 14, f"{UNSUPPORTED} {when}", text_anchor="end")
    for share in (0, 0.5, 1):
        y = bottom - (bottom - top) * share
        yield _line(left, y, right, y), _note(left - 6, y + 4, f"{share:.0%}", text_anchor="end")
    for second in range(0, int(end) + 1, 1 + int(end) // 10):
        yield _note(left + (right - left) * second / end, bottom + 14, f"{second} s", text_anchor="middle")
    middle, lower, upper = at(summary.estimate), at(summary.lower), at(summary.upper)
    yield _path(middle, stroke=MUTED, stroke_width=1.5, stroke_dasharray="2 4")
    supported = result.in_support[rows]
    for run in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(supported)) + 1):
        if supported[run[0]]:
            band = points([*lower[run], *upper[run][::-1]])
            yield element("polygon", points=band, fill=BLUE, stroke=BLUE, opacity=0.2)
            yield _path(middle[run], stroke=BLUE, stroke_width=2.5)
    yield (_group(*middle[row - rows[0]], _symbol(kind)) for kind, row in marks.items() if row in rows)


def _histogram(draws: np.ndarray, color: str, width: float, height: float) -> Markup:
    counts, _ = np.histogram(draws, HISTOGRAM_EDGES)
    tops = np.pad(height * (1 - counts / counts.max()).repeat(2), 1, constant_values=height)
    outline = points(zip(width * HISTOGRAM_EDGES.repeat(2), tops, strict=True))
    return element("polygon", points=outline, fill=color, opacity=0.65)


def _key() -> Iterator[Child]:
    yield (
        element("rect", x=56 + 3 * i, y=-10, width=3.5, height=12, fill=_color(0.2 + i / 50))
        for i in range(41)
    )
    yield _note(0, 0, "EHCP"), _note(56, 17, "20% or less"), _note(180, 17, "100%", text_anchor="end")
    yield _path(np.array([(204, -4), (228, -4)]), stroke=MUTED, stroke_width=1.5, stroke_dasharray="2 4")
    yield _note(236, 0, UNSUPPORTED.capitalize())
    labels = {
        "best": (440, "Most catchable"),
        "best_first_down": (585, "Likeliest first down"),
        "defender": (740, "Defender"),
        "passer": (840, "Passer"),
        "ball": (930, "Where the ball came down"),
    }
    for kind, (x, meaning) in labels.items():
        yield _group(x, -4, _symbol(kind)), _note(x + 20, 0, meaning)


def _best_value(play: Play, throws: Throws) -> Iterator[Child]:
    if throws.values and (row := throws.best_value) is not None:
        name, time = _name(play, throws.ehcp, throws.ehcp.player[row]), throws.ehcp.time[row]
        added = f"{signed_text(float(throws.values.added[row]))} points of win probability against the snap"
        yield (
            _group(440, 30, _symbol("best_value")),
            _note(460, 34, f"Best value: {name} at {time:.1f} s, {added}"),
        )


def _symbol(kind: str) -> Markup:
    outline = {"fill": "none", "stroke": FIGURE_INK, "stroke_width": "1.8"}
    return {
        "best": element("circle", r=13, **outline),
        "best_first_down": element("path", d="M0-16 16 0 0 16-16 0Z", **outline),
        "best_value": element("path", d="M-12-12H12V12H-12Z", fill="none", stroke=MAGENTA, stroke_width=3),
        "defender": element("path", d="M-4-4 4 4M-4 4 4-4", stroke=RUST, stroke_width=2.2),
        "passer": element("circle", r=6),
        "other": element("circle", r=3.5, fill=MUTED, opacity=0.5),
        "ball": element("ellipse", rx=4, ry=6.5, fill="#7a4a21", stroke="white"),
    }[kind]


def _receivers(result: Ehcp) -> list[int]:
    return np.unique(result.player).tolist()


def _name(play: Play, result: Ehcp, player: int) -> str:
    name = play.names[player] or play.ids[player]
    letter = ascii_uppercase[_receivers(result).index(player)]
    target = " (target)" if play.ids[player] == play.target else ""
    return f"{letter}. {name if len(name) <= 24 else name[:22] + '...'}{target}"


def _interval(draws: np.ndarray, level: float) -> str:
    summary = summarize(draws.mean(), draws, level)
    ends = interval_text(float(summary.lower), float(summary.upper))
    return f"{percent_text(float(summary.estimate))} ({ends})"


def _color(ehcp: float) -> str:
    return "#" + "".join(f"{round(np.interp(ehcp, SCALE_STOPS, channel)):02x}" for channel in SCALE.T)


def _group(x: float, y: float, *children: Child) -> Markup:
    return element("g", *children, transform=f"translate({x:.1f} {y:.1f})")


def _text(x: float, y: float, text: str, **style: Value) -> Markup:
    return element("text", text, x=x, y=y, **style)


def _note(x: float, y: float, text: str, **style: Value) -> Markup:
    return _text(x, y, text, fill=MUTED, font_size=12, **style)


def _line(x1: float, y1: float, x2: float, y2: float, *, stroke: str = RULE, **style: Value) -> Markup:
    return element("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=stroke, **style)


def _path(track: np.ndarray, **style: Value) -> Markup:
    return element("polyline", points=points(track), fill="none", stroke_linecap="round", **style)
