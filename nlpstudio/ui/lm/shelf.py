"""The models that the Language model tab offers to the other tabs."""

from functools import partial

from nlpstudio.core.lm.backoff import BackoffModel
from nlpstudio.core.lm.packing import pack_model
from nlpstudio.ui.lm.jobs import Trained
from nlpstudio.ui.workspace import Workspace

_MOST_KEPT = 4
_SMALL_CORPUS = 3_000_000  # tokens


class Shelf:
    def __init__(self, workspace: Workspace) -> None:
        self.imported: BackoffModel | None = None
        self._workspace = workspace
        self._recent: dict[str, Trained] = {}  # by name, oldest first

    def add(self, trained: Trained) -> None:
        """Keep the last few of this corpus. Of a large one, only those that share their counts."""
        design = trained.bench.design
        corpus = design.text.whole
        kept = {
            name: each
            for name, each in self._recent.items()
            if each.bench is trained.bench or (each.bench.design.text.whole is corpus and corpus.size <= _SMALL_CORPUS)
        }
        if trained.model is not self.imported:
            name = f"{trained.model.name}{', of characters' * design.characters}, on {design.text.name}"
            kept.pop(name, None)
            kept[name] = trained
        if not design.characters:
            self._workspace.experiment = trained.bench.experiment
        self._recent = dict(list(kept.items())[-_MOST_KEPT:])
        self._share()

    def set_imported(self, model: BackoffModel | None) -> None:
        self.imported = model
        self._share()

    def packed_import(self) -> object:
        return self.imported and partial(pack_model, self.imported)

    def _share(self) -> None:
        models = {name: each.model for name, each in reversed(self._recent.items())}
        self._workspace.language_models = models | ({self.imported.name: self.imported} if self.imported else {})
        self._workspace.language_models_changed.emit()
