"""What the views of the Corpus tab have in common."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.ui.widgets.view import Data, View

LOOKED_AT, COMPARED, KEYWORDS_A, KEYWORDS_B = SIDES = "look_at", "compare_with", "A", "B"


@dataclass(frozen=True)
class Inputs:
    portion: Portion
    other: Portion | None  # to compare with

    def corpora(self) -> list[Corpus]:
        return [each.corpus() for each in (self.portion, self.other) if each]


@dataclass(frozen=True)
class Lookup:
    """An item of a ranking, to be shown in its contexts."""

    level: str
    words: Sequence[str]
    near: tuple[str, int] | None = None  # of a collocate: the node word and the span
    side: str = LOOKED_AT


class CorpusView(View[Inputs, Data]):
    """A view whose things can be shown in their contexts."""

    contexts_wanted = Signal(object)  # a Lookup

    def lookup(self, data: Data, thing: int) -> Lookup | None:
        """What to search for to show a thing in context."""
        return None

    def forget_choices(self, inputs: Inputs) -> None:
        if self.inputs and inputs.portion.whole.source is not self.inputs.portion.whole.source:
            self.table.filter.clear()
        super().forget_choices(inputs)

    def activate(self, thing: int) -> None:
        if self.data is not None and (lookup := self.lookup(self.data, thing)):
            self.contexts_wanted.emit(lookup)

    def add_actions(self, menu: QMenu, thing: int) -> None:
        if self.data is not None and (lookup := self.lookup(self.data, thing)):
            menu.addAction("Show its contexts", lambda: self.contexts_wanted.emit(lookup))
            if lookup.level not in ("characters", "tags", "rules"):
                for word in dict.fromkeys(lookup.words[-2:]):
                    menu.addSeparator()
                    self.workspace.add_word_actions(menu, word)
