"""The models that the Language model tab offers to the other tabs. They follow from its fields and the corpus."""

from functools import partial

from nlpstudio.core.corpus.portions import by_key
from nlpstudio.core.lm.backoff import BackoffModel
from nlpstudio.core.lm.packing import pack_model
from nlpstudio.core.lm.plans import Offer, Plan, PlannedModel
from nlpstudio.core.workspaces.checks import items
from nlpstudio.ui.workspace import Workspace

_MOST_OFFERED = 4


class Shelf:
    def __init__(self, workspace: Workspace) -> None:
        self.imported: BackoffModel | None = None
        self._workspace = workspace
        self._current: Plan | None = None  # what the controls say
        self._trained: list[Plan] = []  # newest first

    def set_current(self, plan: Plan | None) -> None:
        self._current = plan
        self.share()

    def keep_current(self) -> None:
        """It has been trained, so it stays on offer when the controls move on."""
        self._trained = [each.plan for each in self._planned()]

    def set_imported(self, model: BackoffModel | None) -> None:
        self.imported = model
        self.share()

    def packed_import(self) -> object:
        return self.imported and partial(pack_model, self.imported)

    def packed_earlier(self) -> object:
        return [each.plan.packed() for each in self._planned() if each.plan is not self._current]

    def unpack_earlier(self, packed: object) -> None:
        self._trained = [Plan.unpacked(each) for each in items(packed, dict)[:_MOST_OFFERED]]

    def share(self) -> None:
        offers: list[Offer] = [*self._planned(), *filter(None, [self.imported])]
        by_name = {each.name: each for each in offers}
        if by_name != self._workspace.language_models:
            self._workspace.language_models = by_name
            self._workspace.language_models_changed.emit()

    def _planned(self) -> list[PlannedModel]:
        texts, by_name = by_key(self._workspace.portions), dict[str, PlannedModel]()
        for plan in filter(None, (self._current, *self._trained)):
            if plan.train_on in texts:
                planned = PlannedModel(plan, texts[plan.train_on])
                by_name.setdefault(planned.name, planned)
        return list(by_name.values())[:_MOST_OFFERED]
