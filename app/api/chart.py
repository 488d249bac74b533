"""`/fourth-down-chart`: the calls for one score and clock, as JSON or as a picture."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from app.api.decision.answers import FOURTH_DOWN
from app.api.decision.routes import desk
from app.api.decision.schemas import Moment
from app.api.decision.shapes import Confidence, Context, FourthDownCall
from app.api.query import Options
from app.api.routing import Call, route
from app.api.summary import Summary, rounded, summaries
from app.charts.grid import ANY_FOURTH_DOWN, Chart, confidences, fourth_down_chart
from app.charts.picture import chart_svg
from app.decision.results import Choice

SVG = "image/svg+xml"
EXAMPLE = {
    "qtr": 3,
    "quarter_seconds_remaining": 480,
    "score_differential": -3,
    "posteam_timeouts_remaining": 3,
    "defteam_timeouts_remaining": 3,
}

router = APIRouter(tags=["Charts"])


class ChartOptions(Options):
    format: Literal["json", "svg"] = Field("json", description="`svg` is the picture.")  # type: ignore[assignment]
    max_ydstogo: int = Field(15, ge=1, le=30, description="The longest distance on the chart.")


class ChartQuery(ChartOptions, Moment):
    pass


class Cell(BaseModel):
    ydstogo: int
    recommendation: FourthDownCall
    confidence: Confidence | None
    agreement: float | None
    go_boost: Summary


class YardLine(BaseModel):
    yardline_100: int
    go_up_to: int = Field(description="Go at this distance or less; 0 if not even on 4th and 1.")
    cells: list[Cell]


class ChartAnswer(Context):
    yardlines: list[YardLine]
    max_ydstogo: int
    situation: Moment


def _cells(chart: Chart, choice: Choice, options: ChartOptions) -> Iterator[dict[str, Any]]:
    boosts = summaries(choice.go_boost[:, 0], choice.go_boost[:, 1:], options)
    agreements = [None] * len(boosts) if choice.agreement is None else rounded(choice.agreement).tolist()
    distances = (chart.legal.nonzero()[1] + 1).tolist()
    calls = [choice.options[call] for call in choice.recommendation]
    for values in zip(distances, calls, confidences(choice), agreements, boosts, strict=True):
        yield dict(zip(Cell.model_fields, values, strict=True))


def _chart(call: Call[Any], moment: Moment) -> object:
    options = call.query
    decisions = desk(FOURTH_DOWN, call, options)
    asked = decisions.ask(moment.model_copy(update=ANY_FOURTH_DOWN))
    chart, choice = fourth_down_chart(
        decisions.engine, asked.situation, options.max_ydstogo, options.uncertainty
    )
    if options.format == "svg":
        return Response(chart_svg(chart), media_type=f"{SVG}; charset=utf-8")
    cells, [answer] = _cells(chart, choice, options), decisions.answers([asked])
    lines = enumerate(zip(chart.go_up_to.tolist(), chart.legal.sum(axis=1).tolist(), strict=True), 1)
    return {
        "yardlines": [
            {"yardline_100": yardline, "go_up_to": longest, "cells": list(islice(cells, count))}
            for yardline, (longest, count) in lines
        ],
        "max_ydstogo": chart.max_ydstogo,
        "situation": {name: answer["situation"][name] for name in Moment.model_fields},
        **{name: answer[name] for name in Context.model_fields},
    }


@route(router, "GET", "/fourth-down-chart", query=ChartQuery, response=ChartAnswer, produces=[SVG], run="job")
def get_chart(call: Call[ChartQuery]) -> object:
    """The call at every yard line and distance, for one score and clock."""
    return _chart(call, call.query)


@route(
    router,
    "POST",
    "/fourth-down-chart",
    query=ChartOptions,
    body=Moment,
    examples={"Down 3 in the third quarter": EXAMPLE},
    response=ChartAnswer,
    produces=[SVG],
    run="job",
)
def post_chart(call: Call[ChartOptions]) -> object:
    """The call at every yard line and distance, for one score and clock."""
    return _chart(call, call.json(Moment))
