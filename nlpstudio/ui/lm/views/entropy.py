"""Entropy, as yes/no questions and as the length of a code."""

from collections.abc import Callable
from functools import partial

from nlpstudio.core.progress import Progress
from nlpstudio.ui.lm.jobs import Trained
from nlpstudio.ui.lm.views.compression import show_compression
from nlpstudio.ui.lm.views.questions import show_questions
from nlpstudio.ui.lm.views.view import ModelView, suggest
from nlpstudio.ui.widgets.basics import text_field
from nlpstudio.ui.widgets.controls import Picker
from nlpstudio.ui.widgets.fields import Fields, typed_text
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.view import Explainer, Shown


class EntropyView(ModelView):
    def __init__(self, page: Page) -> None:
        super().__init__(page, "codes", filterable=False)
        self.topic = Picker("Topic", {"questions": "Questions after", "code": "Compress"}, "questions", fitted=True)
        self.context, self.sentence = text_field("Context"), text_field("Sentence")
        self.lay_out([self.topic, self.context, self.sentence], (58, 42))
        self.sentence.hide()
        for signal in (self.topic.currentIndexChanged, self.context.textEdited, self.sentence.textEdited):
            signal.connect(self.start_afresh)

    def fields(self) -> Fields:
        return {
            "topic": self.topic,
            "context": typed_text(self.context),
            "sentence": typed_text(self.sentence),
            **super().fields(),
        }

    def job(self, inputs: Trained) -> Callable[[Progress], Shown[Explainer]]:
        suggest(self.context, inputs.bench.context)
        suggest(self.sentence, inputs.bench.sentence)
        asking = self.topic.currentData() == "questions"
        self.context.setVisible(asking)
        self.sentence.setVisible(not asking)
        if asking:
            return partial(show_questions, inputs, self.context.text())
        return partial(show_compression, inputs, self.sentence.text())
