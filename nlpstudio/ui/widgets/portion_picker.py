"""Choosing a text to work on: the corpus, one of its subsets, or the corpus before."""

from PySide6.QtCore import QSignalBlocker

from nlpstudio.core.corpus.portions import Portion
from nlpstudio.ui.widgets.controls import Picker
from nlpstudio.ui.wording import shortened
from nlpstudio.ui.workspace import Workspace


class PortionPicker(Picker):
    def __init__(self, name: str, workspace: Workspace, nothing: str = "") -> None:
        """With `nothing`, it picks a second text: that entry comes first, and the previous corpus is offered."""
        super().__init__(name, {}, "")
        self._workspace, self._nothing = workspace, nothing
        self._portions: list[Portion | None] = []
        workspace.portions_changed.connect(self._refill)
        self._refill()

    def portion(self) -> Portion | None:
        return self._portions[self.currentIndex()] if self._portions else None

    def choose(self, portion: Portion) -> None:
        self.setCurrentIndex(self._portions.index(portion))

    def _refill(self) -> None:
        """The choice stays if it is still of the same documents, as after a recount."""
        workspace, chosen = self._workspace, self.portion()
        self._portions = list(workspace.portions)
        names = [each.name if each.subset else "The whole corpus" for each in workspace.portions]
        if self._nothing:
            self._portions, names = [None, *self._portions], [self._nothing, *names]
            if workspace.previous:
                self._portions.insert(1, workspace.previous)
                names.insert(1, f"Previous corpus: {workspace.previous.name}")
        same = (
            place
            for place, each in enumerate(self._portions)
            if each and chosen and (each.whole.source, each.subset) == (chosen.whole.source, chosen.subset)
        )
        with QSignalBlocker(self):
            self.clear()
            self.addItems([shortened(name, 80) for name in names])
            self.setCurrentIndex(next(same, 0))
