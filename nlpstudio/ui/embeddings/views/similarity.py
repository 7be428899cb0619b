"""A few words at once: every pair's cosine, the odd one out, and one-hot vectors beside dense ones."""

import numpy as np

from nlpstudio.core.wording import quoted
from nlpstudio.model.embeddings.examples import Examples
from nlpstudio.model.embeddings.settings import Settings
from nlpstudio.model.embeddings.similarity import AllPairs, Group, OddOneOut, OneHot, example_group
from nlpstudio.model.embeddings.view_settings import SimilaritySettings
from nlpstudio.model.embeddings.working import decimals
from nlpstudio.ui.embeddings.views.one_hot import one_hot_chart
from nlpstudio.ui.embeddings.views.view import VectorView
from nlpstudio.ui.widgets.bar_chart import Segment, bar_chart
from nlpstudio.ui.widgets.charts import Chart
from nlpstudio.ui.widgets.controls import beside
from nlpstudio.ui.widgets.heat_map import heat_map
from nlpstudio.ui.widgets.page import Page

_SHARES = 66, 34


class SimilarityView(VectorView[SimilaritySettings, Group]):
    """The one-hot picture is wide, so its table goes under it."""

    def __init__(self, page: Page[Settings]) -> None:
        super().__init__(page, "similarities", name="similarities")
        self.topic = self.form.picker("topic", fitted=True)
        self.words = self.word_field("words", "Type some words", several=True)
        self.lay_out([beside("Show", self.topic), self.words], _SHARES)
        self.topic.currentIndexChanged.connect(self._arrange)
        self._arrange()

    def examples_by_setting(self, examples: Examples) -> dict[str, str]:
        return {"words": example_group(examples, self.settings.topic)}

    def chart(self, result: Group) -> Chart:
        if isinstance(result, AllPairs):
            return _heat_map(result)
        if isinstance(result, OddOneOut):
            return _odd_one_out(result)
        assert isinstance(result, OneHot)
        return one_hot_chart(result)

    def _arrange(self) -> None:
        self.rearrange(_SHARES, stacked=self.settings.topic == "one-hot")


def _heat_map(result: AllPairs) -> Chart:
    def describe(cell: int) -> str:
        return f"{' and '.join(map(quoted, result.words_of(cell)))}\ncosine {decimals(result.cosines.item(cell))}"

    return heat_map(
        "similarity heat map",
        result.cosines,
        (result.words, result.words),
        ("", "Cosine similarity"),
        describe,
        written=lambda value: f"{value:z.2f}".replace("0.", ".").replace("-", "−").replace("1.00", "1"),
    )


def _odd_one_out(result: OddOneOut) -> Chart:
    cosines = result.fit.cosines
    rows = np.arange(len(cosines))
    is_odd = rows == result.odd
    return bar_chart(
        "odd one out",
        rows,
        [f"{word} (odd)" if row == result.odd else word for row, word in enumerate(result.words)],
        [Segment("", np.where(is_odd, 0, cosines)), Segment("", np.where(is_odd, cosines, 0), 1)],
        "Cosine with the mean of the group",
        lambda row: f"{quoted(result.words[row])}\ncosine {decimals(cosines[row])}",
    )
