"""The `hashmark` command."""

import typer

from app.commands.chart import chart
from app.commands.decide import decide
from app.commands.ehcp import ehcp
from app.commands.group import ReportingGroup
from app.commands.report import report
from app.commands.serve import serve

cli = typer.Typer(cls=ReportingGroup, no_args_is_help=True, add_completion=False)


@cli.callback()
def hashmark() -> None:
    """NFL fourth-down decisions and pass completion probabilities."""


cli.command()(serve)
cli.command()(decide)
cli.command()(chart)
cli.command()(ehcp)
cli.command()(report)
