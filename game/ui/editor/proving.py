"""`Proving`: keeps the trial and the proof in step with the level being edited."""

from __future__ import annotations

from game.editor.model import EditorModel
from game.editor.proof import Proof
from game.editor.trial import Report, Trial
from game.level import Level
from game.registry import mode_named
from game.ui.mod_errors import reported

# A process costs most of a second to start, so none is started between two quick strokes.
TRIAL_AFTER_SECONDS = 0.6


class Proving:
    def __init__(self, model: EditorModel) -> None:
        self._model = model
        self.proof = Proof(model.document.path)
        self.trial: Trial | None = None
        self._tried: Level | None = None
        self._still_seconds = 0.0
        self.follow()

    @property
    def level(self) -> Level | None:
        """The level as the text now has it, if that is known and has no fault."""
        return self._model.level if self._model.checked and not self._model.errors else None

    @property
    def has_goal(self) -> bool:
        level = self._model.level
        return level is not None and mode_named(level.mode).has_goal(level)

    @property
    def report(self) -> Report | None:
        return self.trial.report if self.trial and self.level else None

    def update(self, seconds: float) -> None:
        self.follow()
        self._still_seconds += seconds
        if self.level and self.has_goal and not self.trial and self._still_seconds >= TRIAL_AFTER_SECONDS:
            self.trial = Trial(self.level)

    def follow(self) -> None:
        """An edit ends a trial that is running. A report stays if the level turns out to be the same."""
        level = self.level
        if level is None:
            self._still_seconds = 0.0
            if self.trial and not self.trial.finished:
                self.close()
        elif level is not self._tried:
            if level != self._tried:
                self.close()
            self._tried = level
        if self._model.checked:
            with reported(level.mode if level else "", "set-up"):
                self.proof.follow(level)

    def close(self) -> None:
        if self.trial:
            self.trial.cancel()
        self.trial = None
