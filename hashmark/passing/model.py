"""The passing model, as the routes and the command line call it."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from hashmark.artifacts import MANIFEST, Artifact, read_artifact, read_manifest
from hashmark.errors import ArtifactError, InputError
from hashmark.passing.catalog import COVARIATES, Table
from hashmark.passing.completion import completion
from hashmark.passing.covariates import of_pass, tidy
from hashmark.passing.coverage import coverage
from hashmark.passing.ehcp import Anchor, ehcp
from hashmark.passing.fixed import with_values
from hashmark.passing.forecast import Forecaster
from hashmark.passing.imputation import Imputation
from hashmark.passing.motion import motion_of
from hashmark.passing.play import Play, PlaySituation
from hashmark.passing.results import Completion, Coverage, Ehcp

NAME, ENDINGS = "completion", "pass_endings"


class PassingModel:
    def __init__(self, artifact: Artifact, endings: Artifact | None) -> None:
        self.forecaster = Forecaster(artifact, endings.arrays if endings else None)

    @classmethod
    def load(cls, folder: Path) -> "PassingModel":
        """Read the model and warm its kernels."""
        artifact = read_artifact(folder, NAME)
        endings = read_artifact(folder, ENDINGS) if ENDINGS in read_manifest(folder).models else None
        try:
            model = cls(artifact, endings)
        except KeyError as error:
            raise ArtifactError(
                f"{folder / MANIFEST} lists a {NAME} model from another release, which differs in {error}: "
                f"run `hashmark-train {NAME}`"
            ) from error
        model.forecaster(Table.unknown(1), snap=PlaySituation(1, 900, 1, 10, 75, 0))
        return model

    def ehcp(
        self,
        play: Play,
        anchor: Anchor = "throw",
        imputation: Imputation = "similar",
        fixed: Mapping[str, float] | None = None,
    ) -> Ehcp:
        """Every receiver in every frame, from the snap to the real throw or the real arrival."""
        return ehcp(self.forecaster, play, anchor, imputation, fixed)

    def at_throw(self, play: Play, imputation: Imputation = "similar") -> Ehcp:
        """Every receiver at the moment of the real throw."""
        if play.throw_time is None:
            raise InputError("throw_time", "is required for a thrown pass")
        moment = motion_of(play).at(np.array([play.throw_time]))
        return ehcp(self.forecaster, play, "throw", imputation, motion=moment)

    def completion(self, play: Play) -> Completion:
        """The pass that was thrown, averaged over whatever the play does not show."""
        return completion(self.forecaster, of_pass(play), play)

    def completion_of(self, covariates: Mapping[str, float]) -> Completion:
        """A pass with these covariates, averaged over the rest."""
        result = completion(self.forecaster, tidy(with_values(Table.unknown(1), covariates, "covariates")))
        unused = [
            name for name in COVARIATES if name in covariates and name not in self.forecaster.covariates
        ]
        ignored = [f"This model does not use {', '.join(unused)}."] if unused else []
        return replace(result, warnings=result.warnings + ignored)

    def coverage(
        self,
        play: Play,
        receiver: str | None = None,
        defender: str | None = None,
        max_speed: float | None = None,
    ) -> Coverage:
        """The defender's path that holds the receiver's EHCP lowest. By default, the target's."""
        return coverage(self.forecaster, play, receiver, defender, max_speed)
