"""Everything that a model folder holds."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from hashmark.artifacts import read_manifest
from hashmark.bundled import SHIPPED_MODELS

if TYPE_CHECKING:
    from hashmark.decision.engine import DecisionEngine
    from hashmark.passing.model import PassingModel
    from hashmark.throws.value import ThrowModel


class Models:
    """Each half is imported and loaded when it is first asked for, since most programs need only one."""

    def __init__(self, folder: Path = SHIPPED_MODELS) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        self.version = self.manifest.version

    @cached_property
    def decision(self) -> "DecisionEngine":
        from hashmark.decision.engine import DecisionEngine

        return DecisionEngine.load(self.folder)

    @cached_property
    def passing(self) -> "PassingModel":
        from hashmark.passing.model import PassingModel

        return PassingModel.load(self.folder)

    @cached_property
    def throws(self) -> "ThrowModel":
        from hashmark.throws.value import ThrowModel

        return ThrowModel(self.passing, self.decision)


def load_models(folder: Path = SHIPPED_MODELS) -> Models:
    """Load every model now and warm its kernels. Raises `ArtifactError`, naming the file at fault."""
    models = Models(folder)
    _ = models.decision, models.throws
    return models
