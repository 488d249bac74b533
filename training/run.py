"""A training or evaluation run, from data to files."""

from collections.abc import Set
from pathlib import Path

from hashmark.artifacts import Artifact, Manifest, read_artifact, read_manifest
from hashmark.bundled import SHIPPED_MODELS
from hashmark.commands.signals import cleaning_up_if_stopped
from hashmark.decision import engine
from hashmark.decision.parts import PLAY_MODELS, PlayModels
from hashmark.models import load_models
from hashmark.passing.model import ENDINGS
from training.decision import evaluation as decision_evaluation
from training.decision import fit as decision
from training.decision import intervals, plays, validation, win_probability
from training.decision import nfl4th as peer
from training.decision.study import Study
from training.options import Options
from training.passing import completion
from training.passing import evaluation as passing_evaluation
from training.passing import validation as passing_validation
from training.passing.endings import fit_recorded
from training.passing.records import read_records
from training.store import current_models, publish, reserved


def with_dependents(names: Set[str]) -> set[str]:
    """The game is solved from the play models, so it is solved again whenever one of them changes."""
    return {*names, "win_probability"} if names & set(PLAY_MODELS) else set(names)


def train(names: Set[str], options: Options, folder: Path) -> Manifest:
    """Fit these models and their dependents, and return the folder's new manifest."""
    names = with_dependents(names)
    with cleaning_up_if_stopped(), reserved(folder):
        artifacts = _fit_decision(names, options, folder) if names & set(engine.MODELS) else {}
        if "completion" in names:
            artifacts["completion"] = completion.fit(options)
        if ENDINGS in names:
            artifacts[ENDINGS] = fit_recorded(read_records(options.pbp), options.last_season)
        elif "completion" in names and ENDINGS not in read_manifest(current_models(folder)).models:
            artifacts[ENDINGS] = read_artifact(SHIPPED_MODELS, ENDINGS)  # It holds nothing from tracking.
        publish(artifacts, folder, check=load_models)
        return read_manifest(folder)


def _fit_decision(names: Set[str], options: Options, folder: Path) -> dict[str, Artifact]:
    """The game is solved from the play models that will be served with it, new and old alike."""
    kept = {name: read_artifact(current_models(folder), name) for name in PLAY_MODELS if name not in names}
    study = Study(plays.load(options.pbp, options.last_season), options.refits, options.seed)
    fitted = decision.fit(study, names & set(PLAY_MODELS))
    return fitted | {"win_probability": win_probability.fit(study, PlayModels.of(kept | fitted))}


def evaluate(reports: Set[str], options: Options, folder: Path, nfl4th: Path, docs: Path) -> None:
    (docs / "img").mkdir(parents=True, exist_ok=True)
    if reports - {"completion", "passing_validation"}:
        every_play, served = plays.load(options.pbp), engine.DecisionEngine.load(current_models(folder))
        if "decision" in reports:
            decision_evaluation.evaluate(served, every_play, options.last_season, options.seed, docs)
        if "nfl4th" in reports:
            peer.evaluate(served, every_play, nfl4th, docs)
        if "validation" in reports:
            validation.evaluate(every_play, options.last_season, options.seed, docs)
        if "intervals" in reports:
            intervals.evaluate(every_play, options.seed, docs)
    if "completion" in reports:
        passing_evaluation.evaluate(options, current_models(folder), docs)
    if "passing_validation" in reports:
        passing_validation.evaluate(options, docs)
