"""Everything that a model folder holds, loaded and ready to answer."""

from dataclasses import dataclass
from pathlib import Path

from app.artifacts import SHIPPED_MODELS, Manifest, read_manifest
from app.decision.engine import DecisionEngine
from app.passing.model import PassingModel


@dataclass(frozen=True)
class Models:
    manifest: Manifest
    version: str
    decision: DecisionEngine
    passing: PassingModel


def load_models(folder: Path = SHIPPED_MODELS) -> Models:
    """Load every model and warm its kernels. Raises `ArtifactError`, naming the file at fault."""
    manifest = read_manifest(folder)
    return Models(manifest, manifest.version, DecisionEngine.load(folder), PassingModel.load(folder))
