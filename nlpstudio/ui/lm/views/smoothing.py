"""Why the smoothers are as they are: three pictures of the training counts."""

from collections.abc import Callable
from functools import partial

from nlpstudio.core.progress import Progress
from nlpstudio.ui.lm.jobs import Trained
from nlpstudio.ui.lm.views.alpha import show_alpha
from nlpstudio.ui.lm.views.continuation import show_continuation
from nlpstudio.ui.lm.views.turing import show_turing
from nlpstudio.ui.lm.views.view import ModelView
from nlpstudio.ui.widgets.basics import STRETCH
from nlpstudio.ui.widgets.controls import Picker
from nlpstudio.ui.widgets.fields import Fields
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.view import Explainer, Shown

_TOPICS = {
    "turing": "Good-Turing's counts",
    "continuation": "Kneser-Ney's continuation counts",
    "alpha": "Add-alpha's curve",
}
_SHARES = 48, 52


class SmoothingView(ModelView):
    def __init__(self, page: Page) -> None:
        super().__init__(page, "smoothing", filterable=False)
        self.topic = Picker("Topic", _TOPICS, "turing", fitted=True)
        self.length = Picker("N-grams", {str(n): f"of {n}-grams" for n in range(1, 7)}, "2", fitted=True)
        self.lay_out([self.topic, self.length, STRETCH], _SHARES)
        self.topic.currentIndexChanged.connect(self._share_room)
        for control in (self.topic, self.length):
            control.currentIndexChanged.connect(self.start_afresh)

    def fields(self) -> Fields:
        return {"topic": self.topic, "length": self.length, **super().fields()}

    def _share_room(self) -> None:
        self.rearrange((66, 34) if self.topic.currentData() == "alpha" else _SHARES, stacked=False)

    def job(self, inputs: Trained) -> Callable[[Progress], Shown[Explainer]]:
        topic = self.topic.currentData()
        self.length.setVisible(topic == "turing")
        if topic == "turing":
            return partial(show_turing, inputs.bench.experiment, int(self.length.currentData()))
        return partial(show_alpha, inputs) if topic == "alpha" else partial(show_continuation, inputs.bench.experiment)
