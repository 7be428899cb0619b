"""The controls that choose a model, as fields."""

from collections.abc import Sequence
from dataclasses import asdict

from PySide6.QtWidgets import QCheckBox

from nlpstudio.core.lm.class_sources import FromList
from nlpstudio.core.workspaces.checks import exactly, record, require, within
from nlpstudio.ui.lm.recipe_panel import RecipePanel
from nlpstudio.ui.widgets.controls import Dial
from nlpstudio.ui.widgets.fields import Field, Fields


def recipe_fields(panel: RecipePanel) -> Fields:
    """A parameter is None while it is tuned, and giving it a value turns its tuning off."""

    def write_classes(value: object) -> None:
        listed = None if value is None else record(value, ("name", "text"))
        panel.offer_classes(FromList(exactly(listed["name"], str), exactly(listed["text"], str)) if listed else None)

    def weights() -> Sequence[Dial]:
        return panel.weights[: panel.order.value() + 1]

    def write_weights(values: object) -> None:
        if values is not None:
            require(len(given := exactly(values, list)) == len(weights()), "give one for 1/V, then one for each order")
            for dial, value in zip(weights(), given, strict=True):
                _set_by_hand(dial, panel.automatic, value)

    return {
        "order": panel.order,
        "method": panel.method,
        "tune": panel.automatic,
        "alpha": _parameter(panel.alpha, panel.automatic),
        "discount": _parameter(panel.discount, panel.automatic),
        "weights": Field(
            lambda: None if panel.automatic.isChecked() else [dial.value for dial in weights()], write_weights
        ),
        "mix_with": panel.second,
        "mix_order": panel.second_order,
        "tune_share": panel.tune_share,
        "share": _parameter(panel.share, panel.tune_share),
        "class_list": Field(lambda: panel.class_list and asdict(panel.class_list), write_classes),
        "classes": panel.class_source,
        "class_count": panel.class_count,
    }


def _parameter(dial: Dial, tuning: QCheckBox) -> Field:
    return Field(lambda: None if tuning.isChecked() else dial.value, lambda value: _set_by_hand(dial, tuning, value))


def _set_by_hand(dial: Dial, tuning: QCheckBox, value: object) -> None:
    if value is not None:
        low, high = dial.limits
        dial.show_value(within(value, low * (1 - 1e-9), high * (1 + 1e-9)))  # tuning and scaling leave rounding errors
        tuning.setChecked(False)
