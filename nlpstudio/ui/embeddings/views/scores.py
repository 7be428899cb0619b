"""Scores on files of rated word pairs and of analogies, with how much of each file the vectors cover."""

from functools import partial
from pathlib import Path

from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.embeddings.yardsticks import MOST_BYTES, RatedPairs, parse_yardstick, read_yardstick
from nlpstudio.core.files import resource
from nlpstudio.core.progress import Progress
from nlpstudio.core.workspaces.checks import exactly, require
from nlpstudio.ui.embeddings.views.marks import show_pairs, show_questions
from nlpstudio.ui.embeddings.views.view import Found, Job, Subject, VectorView
from nlpstudio.ui.widgets.basics import STRETCH, button, label
from nlpstudio.ui.widgets.controls import Picker, beside, spin_box
from nlpstudio.ui.widgets.fields import Field, Fields
from nlpstudio.ui.widgets.opening import ask_to_open
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.view import Shown

_BUNDLED = {"Example analogies": "analogies.txt", "Example pairs (model-labelled)": "pairs.tsv"}


class ScoresView(VectorView):
    def __init__(self, page: Page) -> None:
        super().__init__(page, "scores", filterable=True)
        self._texts: dict[str, str] = {}  # of the files opened, by name
        self._reader = page.new_task()
        self.file = Picker("File to score on", {name: name for name in _BUNDLED}, "Example analogies")
        self.file.setMinimumContentsLength(22)
        self.open_button = button("Open…", lambda: ask_to_open(self, "Open word pairs or analogies", self.open_paths))
        self.open_button.setAccessibleName("Open word pairs or analogies")
        self.first_words, self.summary = spin_box((0, 99_999_999), 0), label(style="title")
        self.first_words.setSpecialValueText("All")
        self.first_words.setSingleStep(10_000)
        self.first_words.setToolTip("Ask and answer analogies only among so many of the first words")
        self.lay_out(
            [self.file, self.open_button, STRETCH, beside("First words", self.first_words)], (50, 50), stacked=True
        )
        self.add_row(self.summary)
        self.file.currentIndexChanged.connect(self.start_afresh)
        self.first_words.valueChanged.connect(self.start_afresh)

    def fields(self) -> Fields:
        files = Field(lambda: self._texts, self._set_texts)
        file = Field(self.file.currentData, lambda key: self.file.setCurrentIndex([*_BUNDLED, *self._texts].index(key)))
        return {"files": files, "file": file, "first_words": self.first_words, **super().fields()}

    def open_paths(self, paths: list[Path]) -> None:
        def use(text: str) -> None:
            self._set_texts({**self._texts, paths[0].name: text}, paths[0].name)

        self._host.banner.hide()
        self._reader.start(partial(read_yardstick, paths[0]), use)

    def work(self, subject: Subject) -> Job:
        name = self.file.currentData()
        return partial(_score, subject.vectors, name, self._texts.get(name), self.first_words.value() or None)

    def show_result(self, shown: Shown[Found] | str) -> None:
        super().show_result(shown)
        self.summary.setText("   ·   ".join(self.data.figures if self.data else ()))

    def _set_texts(self, texts: object, chosen: str = "") -> None:
        files = {exactly(name, str): exactly(text, str) for name, text in exactly(texts, dict).items()}
        require(all(len(text) <= MOST_BYTES for text in files.values()), "a file is too long")
        self._texts, chosen = files, chosen or self.file.currentData()
        self.file.offer(list(_BUNDLED | files), chosen)
        self.start_afresh()


def _score(vectors: WordVectors, name: str, text: str | None, first: int | None, progress: Progress) -> Shown[Found]:
    if text is None:
        text = resource(f"embeddings/{_BUNDLED[name]}").read_text(encoding="utf-8")
    found = parse_yardstick(name, text)
    return (
        show_pairs(vectors, found) if isinstance(found, RatedPairs) else show_questions(vectors, found, first, progress)
    )
