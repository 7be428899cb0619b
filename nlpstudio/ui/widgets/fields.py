"""A tab's controls as plain values under lasting names, which workspaces store and lessons set."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QSpinBox,
    QWidget,
)

from nlpstudio.core.errors import StudioError
from nlpstudio.ui.widgets.controls import Dial, Segments
from nlpstudio.ui.widgets.lazy_tabs import LazyTabs
from nlpstudio.ui.wording import quoted

State = Mapping[str, Any]
"""Values are what JSON can hold, with bytes and numpy arrays besides, nested to any depth."""


@dataclass(frozen=True)
class Field:
    """Something to keep that is not one control. `read` must be quick; `write` may start a job."""

    read: Callable[[], Any]
    write: Callable[[Any], object]


Fields = Mapping[str, QWidget | Field]
"""In the order in which they must be set. A view within `LazyTabs` adds its own by having a `fields` method."""


def read_fields(fields: Fields) -> dict[str, Any]:
    state = {}
    for name, field in fields.items():
        state[name] = _accessed(field).read()
        if isinstance(field, LazyTabs):
            made = {title: read_fields(_fields_of(view)) for title, view in field.made.items()}
            state |= {title: values for title, values in made.items() if values}
    return state


def write_fields(fields: Fields, state: State) -> None:
    """Set those that `state` names. The fields of a view are nested under its title."""
    known = set(fields)
    for name, field in fields.items():
        if isinstance(field, LazyTabs):
            known |= set(field.titles)
            for title in field.titles:
                if title in state:
                    write_fields(_fields_of(field.view(title)), state[title])
        if name in state:
            try:
                _accessed(field).write(state[name])
            except (TypeError, ValueError, LookupError, OverflowError) as error:
                raise StudioError(f"The setting {quoted(name)} cannot be {quoted(str(state[name]))}.") from error
    if unknown := set(state) - known:
        raise StudioError(f"There is no setting {quoted(min(unknown))}. There are: {', '.join(sorted(known))}.")


def _fields_of(view: object) -> Fields:
    fields: Fields = getattr(view, "fields", dict)()
    return fields


def _accessed(field: QWidget | Field) -> Field:
    match field:
        case Field():
            return field
        case QLineEdit():
            return Field(field.text, field.setText)
        case QPlainTextEdit():
            return Field(field.toPlainText, field.setPlainText)
        case QAbstractButton():
            return Field(field.isChecked, field.setChecked)
        case QSpinBox() | QDoubleSpinBox() | QSlider() | Segments():
            return Field(field.value, field.setValue)
        case Dial():
            return Field(lambda: field.value, field.set_value)
        case QComboBox():
            return Field(field.currentData, lambda key: field.setCurrentIndex(_keys(field).index(key)))
        case LazyTabs():
            return Field(lambda: field.titles[field.currentIndex()], field.visit)
    raise NotImplementedError(type(field).__name__)


def _keys(box: QComboBox) -> list[object]:
    return [box.itemData(place) for place in range(box.count())]
