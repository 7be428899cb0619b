"""Controls that the training panel and the stepper both have."""

from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox, QWidget

from nlpstudio.core.embeddings.settings import GLOVE, MODELS, NEGATIVE, OBJECTIVES, SKIPGRAM
from nlpstudio.ui.widgets.basics import Item, row
from nlpstudio.ui.widgets.controls import Picker, spin_box

UNSET = 0
NUM_SKIPS_TIP = "num_skips: how many of a window's pairs are drawn"


def optional_box(most: int, unset: str) -> QSpinBox:
    """A number whose lowest value, UNSET, reads as a word."""
    box = spin_box((UNSET, most), UNSET)
    box.setSpecialValueText(unset)
    return box


class ShareBox(QDoubleSpinBox):
    """Likewise, from 0 to 1."""

    def __init__(self, value: float, step: float, unset: str) -> None:
        super().__init__(decimals=5, maximum=1, singleStep=step)
        self.setValue(value)
        self.setSpecialValueText(unset)
        self.setMinimumWidth(1)

    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value).rstrip("0").removesuffix(self.locale().decimalPoint())


def holder(*items: Item) -> QWidget:
    """A control and its name as one widget, which can be hidden."""
    widget = QWidget()
    widget.setLayout(row(*items))
    return widget


def model_pickers(*, fitted: bool = False) -> tuple[Picker, Picker]:
    return Picker("Model", MODELS, SKIPGRAM, fitted=fitted), Picker("Objective", OBJECTIVES, NEGATIVE, fitted=fitted)


def applicable(model: str, objective: str) -> dict[str, bool]:
    """Which of the settings that only some models have mean anything for this one."""
    predicts = model != GLOVE
    return {
        "objective": predicts,
        "subsampling": predicts,
        "negatives": predicts and objective == NEGATIVE,
        "skips": model == SKIPGRAM,
        "x_max": not predicts,
    }
