"""What must be said beside the win probability that passers left on the field."""

from collections.abc import Iterator, Mapping
from typing import Any

from hashmark.throws.choices import TRIAL_MARKDOWN
from hashmark.throws.passed_over import FEWEST_CHOICES

CANNOT_VALUE = "This model folder cannot value throws, so the win probability left on the field is not given."
NONE_VALUED = (
    "No throw was valued: one needs a passer, a situation that a game can reach, and the target and another "
    "receiver in support."
)
MEANING = (
    "Left is the win probability, in percentage points, of the receiver whom the models rate best at the "
    "throw, less the target's. By chance is the same for a blind choice among the same receivers."
)
WARNING = (
    "It is probably too high. The models are fitted on targets alone and the passer sees what they do not, "
    "so receivers who were passed over are probably rated too high, and the highest of several estimates is "
    "more often one that errs upward."
)
UNMEASURED = (
    "No play shows what a pass that was not thrown would have done, nor whom the passer could see. The "
    "intervals leave that out."
)


def choice_notes(choices: Mapping[str, Any] | None, level: float) -> list[str]:
    """`choices` is `Report.choices`."""
    if choices is None:
        return [CANNOT_VALUE]
    if not choices["valued_throws"]:
        return [NONE_VALUED]
    return [
        MEANING,
        WARNING,
        _overall(choices),
        " ".join(_markdowns(choices, level)),
        UNMEASURED,
        *_assumed(choices),
    ]


def _overall(choices: Mapping[str, Any]) -> str:
    return (
        "Of the throws valued here ({valued_throws:,}), {best_value:.0%} went to the models' best receiver "
        "({best_value_by_chance:.0%} by chance), and they left {wp_left_per_throw:.2f} each "
        "({wp_left_per_throw_by_chance:.2f} by chance). The best was {best_depth:z.0f} yards downfield "
        "on average, and the target {target_depth:z.0f}. Training has no pass like those to "
        "{passed_over_out_of_support:.0%} of the receivers passed over and {targets_out_of_support:.0%} of "
        "the targets, who are left out."
    ).format_map(choices)


def _markdowns(choices: Mapping[str, Any], level: float) -> Iterator[str]:
    def marked(found: Mapping[str, float]) -> str:
        return (
            f"{100 * found['markdown']:z.0f} points ({level:.0%} interval {100 * found['lower']:z.0f} to "
            f"{100 * found['upper']:z.0f}), which leaves {found['wp_left_per_throw']:.2f}"
        )

    yield (
        f"Marked down takes {100 * TRIAL_MARKDOWN:.0f} points off each passed-over receiver's chance of a "
        f"catch, and leaves {choices['wp_left_marked_down'] / choices['valued_throws']:.2f} a throw."
    )
    if halving := choices["halving_markdown"]:
        yield f"Taking off {100 * halving:.0f} halves the figure."
    if not choices["by_choices"]:
        yield f"It takes {FEWEST_CHOICES} throws in undecided games to estimate the markdown."
        return
    if choices["by_choices"]["markdown"] < 1:
        yield (
            "If passers knew better whenever they differed from the models, which is about the most that "
            f"their choices can imply, the markdown is {marked(choices['by_choices'])}."
        )
    else:
        yield (
            "These passers differ from the models by more than any markdown could explain, so their choices "
            "set no limit on it, and they may have left nothing at all."
        )
    if choices["by_catches"]:
        yield f"By how often their surprising choices were caught, it is {marked(choices['by_catches'])}."
    else:
        yield "These throws are too few or too alike for their outcomes to tell how large it is."


def _assumed(choices: Mapping[str, Any]) -> Iterator[str]:
    if assumed := choices["assumed"]:
        counts = ", ".join(f"{name} ({count:,})" for name, count in assumed.items())
        yield f"Throws were valued with a default for {counts}. --pbp FILE supplies these."
