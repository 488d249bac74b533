"""Why a game cannot be had."""

from app.refusals import Refusal
from hashmark.live.game import Game

RETRY_AFTER_SECONDS = 2


class UnavailableError(Refusal):
    """The `cause` may name hosts, users and folders, so it is for the log alone."""

    def __init__(self, cause: str) -> None:
        message = (
            "games cannot be stored or read just now, and the service's log has the cause: check that"
            " HASHMARK_DATABASE_URL names a running database, or a file that can be written"
        )
        super().__init__(503, None, message, {"Retry-After": str(RETRY_AFTER_SECONDS)})
        self.cause = cause


def no_such_game() -> Refusal:
    return Refusal(404, "id", "is not a game here: GET /games lists them, and a PUT of a matchup starts one")


def existing(game: Game | None) -> Game:
    if game is None:
        raise no_such_game()
    return game
