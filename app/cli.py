"""The `hashmark` command."""

import typer

from app.commands.decide import decide
from app.commands.group import ReportingGroup
from app.commands.serve import serve

cli = typer.Typer(cls=ReportingGroup, no_args_is_help=True, add_completion=False)


@cli.callback()
def hashmark() -> None:
    """NFL fourth-down decisions and pass completion probabilities."""


cli.command()(serve)
cli.command()(decide)
