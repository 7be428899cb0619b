"""The controls that choose a model."""

from collections.abc import Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from nlpstudio.core.lm.class_sources import FromList
from nlpstudio.core.lm.counts import MAX_ORDER
from nlpstudio.core.lm.recipes import CLASS_BASED, METHODS, method_titles
from nlpstudio.core.lm.tuning import ALPHAS
from nlpstudio.core.wording import quoted, shortened
from nlpstudio.model.lm.parameters import EVEN_SHARE, starting_values, with_weight
from nlpstudio.model.lm.scores import Scores
from nlpstudio.model.lm.settings import CLASS_SOURCES, IMPORTED, Settings
from nlpstudio.ui.runner import Task
from nlpstudio.ui.widgets.basics import Item, column, label
from nlpstudio.ui.widgets.binding import Access
from nlpstudio.ui.widgets.controls import Dial, Picker, Segments, heading, labelled
from nlpstudio.ui.widgets.form import Form
from nlpstudio.ui.widgets.opening import ask_to_open
from nlpstudio.ui.widgets.output import Output

_HUNDREDTHS = [step / 100 for step in range(101)]
_ORDERS = range(1, MAX_ORDER + 1)
_SUBSCRIPTS = "₀₁₂₃₄₅₆"


class ParameterDial(Dial):
    """While its setting is None, it shows the value that the model has found."""

    def __init__(self, name: str, values: Sequence[float], start: float) -> None:
        super().__init__(name, values)
        self.show_value(start)

    def access(self) -> Access:
        """How a form reads and sets it."""
        return Access(self.moved, lambda: self.value, self._show_setting, is_gradual=True)

    def _show_setting(self, value: float | None) -> None:
        if value is not None:
            self.show_value(value)


class RecipePanel(QWidget):
    """It shows only the parameters that the chosen method has."""

    def __init__(self, form: Form[Settings], reader: Task) -> None:
        """`reader` reads lists of word classes."""
        super().__init__()
        self._form = form
        self._reader = reader
        self.order = form.bind(Segments("Order", _ORDERS, 1), "order")
        self.method = form.changing_picker("method", self._method_titles)
        self._summary = label(style="note")

        starts = starting_values(form.settings.order)
        self.alpha = self._dial("α", "alpha", "tune", ALPHAS.tolist(), starts["alpha"])
        self.discount = self._dial("D", "discount", "tune", _HUNDREDTHS, starts["discount"])
        self.weights = [self._weight_dial(n, starts["weights"][0]) for n in range(MAX_ORDER + 1)]
        self.automatic = form.link(QCheckBox(), lambda: form.settings.tune, self._tuning, "the change of tuning")

        self.second = form.picker("mix_with")
        self.second_order = form.bind(Segments("Order of the second model", _ORDERS, 1), "mix_order")
        self.share = self._dial("λ", "share", "tune_share", _HUNDREDTHS, EVEN_SHARE)
        self.tune_share = form.link(
            QCheckBox("Tune its share by EM"),
            lambda: form.settings.tune_share,
            lambda tune: {"tune_share": tune, "share": self.share.value},
            "the change of tuning",
        )
        self._mixing = _grouped(self.second_order, self.share, self.tune_share)

        self.class_source = form.link(
            Picker("Classes", CLASS_SOURCES, ""),
            lambda: form.settings.classes,
            self._choose_classes,
            "the change of “Word classes”",
        )
        self.class_source.activated.connect(self._ask_for_another_list)
        self.class_count = form.spin_box("class_count")
        self._counting_classes = _grouped(labelled("Classes", self.class_count))
        self._classes = _grouped(heading("Word classes"), self.class_source, self._counting_classes)

        parameters = [self._summary, self.alpha, self.discount, *reversed(self.weights), self.automatic]
        first = [heading("Order"), self.order, heading("Method"), self.method, *parameters]
        self.setLayout(column(*first, heading("Mix with"), self.second, self._mixing, self._classes, spacing=6))
        form.follow(self._show_relevant)

    def show_parameters(self, scores: Scores | None) -> None:
        """Move the sliders to the values that are set, or that the model has found. The user can go on from there."""
        settings = self._form.settings
        found = scores.parameters if scores else {}
        for name, value in {**starting_values(settings.order), **found, **settings.set_by_hand()}.items():
            known = value if isinstance(value, tuple) else [value]
            values = chain(known, repeat(0))  # typed counts may stop below the order that is chosen
            for dial, each in zip(self._dials().get(name, ()), values, strict=False):
                dial.show_value(each)
        found_share = scores.trained.tuned.second_weight if scores else None
        share = found_share if settings.tune_share else settings.share
        self.share.show_value(EVEN_SHARE if share is None else share)

    def dim_with(self, scores: Output[Scores]) -> None:
        """A slider that shows a tuned value is as out of date as the scores."""
        scores.cover(self.alpha, self.discount, *self.weights, when=lambda: self._form.settings.tune)
        scores.cover(self.share, when=lambda: self._form.settings.tune_share)

    def _dials(self) -> dict[str, list[ParameterDial]]:
        """By the name of the parameter."""
        weights = self.weights[: self._form.settings.order + 1]
        return {"alpha": [self.alpha], "discount": [self.discount], "weights": weights}

    def _dial(self, name: str, attribute: str, tuning: str, values: Sequence[float], start: float) -> ParameterDial:
        return self._form.link(
            ParameterDial(name, values, start),
            lambda: getattr(self._form.settings, attribute),
            lambda value: {attribute: value, tuning: False},
            f"the change of “{name}”",
        )

    def _weight_dial(self, n: int, start: float) -> ParameterDial:
        def weight() -> float | None:
            weights = self._form.settings.weights or ()
            return weights[n] if n < len(weights) else None

        def changes(value: float) -> dict[str, Any]:
            shown = [dial.value for dial in self._dials()["weights"]]
            return {"weights": with_weight(shown, n, value), "tune": False}

        name = f"λ{_SUBSCRIPTS[n]}"
        return self._form.link(ParameterDial(name, _HUNDREDTHS, start), weight, changes, f"the change of “{name}”")

    def _tuning(self, tune: bool) -> dict[str, Any]:
        """When tuning is turned off, the parameters stay where their sliders stand."""
        changes: dict[str, Any] = {"tune": tune}
        for parameter in METHODS[self._form.settings.recipe().method].parameters:
            values = [dial.value for dial in self._dials()[parameter.name]]
            changes[parameter.name] = values if len(values) > 1 else values[0]
        return changes

    def _method_titles(self) -> dict[str, str]:
        imported = self._form.settings.imported
        return method_titles() | ({IMPORTED: shortened(imported.title, 60)} if imported else {})

    def _show_relevant(self) -> None:
        settings = self._form.settings
        recipe = settings.recipe()
        method = METHODS[recipe.method]
        self._summary.setText(method.summary)
        self._summary.setVisible(bool(method.summary) and not recipe.second and not settings.uses_imported)

        wanted = [dial for parameter in method.parameters for dial in self._dials()[parameter.name]]
        for dial in (self.alpha, self.discount, *self.weights):
            dial.setVisible(dial in wanted)
        self.automatic.setText(method.parameters[0].automatic_label if method.parameters else "Tune")
        self.automatic.setVisible(bool(method.parameters))
        self._mixing.setVisible(recipe.second is not None)
        self.order.setEnabled(not settings.uses_imported)
        self.second.setEnabled(not settings.uses_imported)

        methods = recipe.method, recipe.second and recipe.second.method
        self._classes.setVisible(settings.view == "Classes" or CLASS_BASED in methods)
        self._counting_classes.setVisible(settings.classes == "induced")
        file_name = shortened(settings.class_list.name, 40) if settings.class_list else "a file"
        self.class_source.setItemText(self.class_source.findData("file"), f"From {file_name}…")

    def _choose_classes(self, source: str) -> dict[str, Any]:
        """Nothing changes until there is a file."""
        if source == "file" and not self._form.settings.class_list:
            self._ask_for_list()
            return {}
        return {"classes": source}

    def _ask_for_another_list(self) -> None:
        if self.class_source.currentData() == "file":
            self._ask_for_list()

    def _ask_for_list(self) -> None:
        def use(listed: FromList) -> None:
            self._form.edit(f"opening {quoted(listed.name)}", class_list=listed, classes="file")

        def read(paths: list[Path]) -> None:
            self._reader.start(lambda _: FromList.read(paths[0]), use)

        ask_to_open(self, "Open a list of words and their classes", read)


def _grouped(*items: Item) -> QWidget:
    group = QWidget()
    group.setLayout(column(*items, spacing=6))
    return group
