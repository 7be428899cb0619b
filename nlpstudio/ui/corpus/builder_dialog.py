"""Building a query of CQP by clicking."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QWidget

from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.model.corpus.builder import (
    ATTRIBUTES,
    COMPARISONS,
    LINKS,
    REPEATS,
    Clause,
    build_query,
    read_query,
    tags_on_offer,
)
from nlpstudio.ui.theme import em
from nlpstudio.ui.widgets.basics import STRETCH, button, column, label, row, text_field
from nlpstudio.ui.widgets.controls import Picker

_MOST_CLAUSES = 9
_HINT = "A row that starts with “then” is the next token. The others add a condition to the same token."
_AFRESH = "These rows cannot show the query that you typed, so they start a new one. Cancel keeps yours."


class ClauseRow(QWidget):
    """The controls of one clause. Tags are chosen from a list, and other values are typed."""

    def __init__(self, clause: Clause, tags: Mapping[str, str], changed: Callable[[], None]) -> None:
        super().__init__()
        attributes = {key: title for key, title in ATTRIBUTES.items() if tags or key != "tag"}
        self.link = Picker("How it joins the row above", LINKS, clause.link, fitted=True)
        self.attribute = Picker("Attribute", attributes, clause.attribute, fitted=True)
        self.comparison = Picker("Comparison", COMPARISONS, clause.comparison, fitted=True)
        self.text = text_field("Value", placeholder="Type a word", style="")
        self.tag = Picker("Tag", {tag: f"{tag}   {meaning}" for tag, meaning in tags.items()}, "")
        self.tag.setCurrentIndex(max(self.tag.findData("JJ"), self.tag.findData("ADJ"), 0))
        if clause.attribute != "tag":
            self.text.setText(clause.value)
        elif clause.value:
            self.tag.pick(clause.value)
        self.repeat = Picker("How often", REPEATS, clause.repeat, fitted=True)
        self.remove_button = button("✕", lambda: None, "compact")
        self.remove_button.setAccessibleName("Remove this row")
        self.remove_button.setAutoDefault(False)
        for each in (self.link, self.repeat):  # so that the rows line up
            policy = each.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            each.setSizePolicy(policy)
        layout = row(self.link, self.attribute, self.comparison, self.text, self.tag, self.repeat, self.remove_button)
        layout.setStretchFactor(self.text, 1)
        layout.setStretchFactor(self.tag, 1)
        self.setLayout(layout)
        for picker in self.findChildren(QComboBox):
            picker.currentIndexChanged.connect(lambda: changed())
        self.text.textChanged.connect(lambda: changed())

    def clause(self) -> Clause:
        """What it says now."""
        attribute = self.attribute.currentData()
        value = self.tag.currentData() if attribute == "tag" else self.text.text()
        return Clause(
            self.link.currentData(), attribute, self.comparison.currentData(), value, self.repeat.currentData()
        )

    def show_what_applies(self, is_first: bool) -> None:
        """Hide or disable the controls that its other choices make pointless."""
        clause = self.clause()
        self.link.setVisible(not is_first)
        self.repeat.setVisible(is_first or clause.link == "then")
        self.tag.setVisible(clause.attribute == "tag")
        self.text.setVisible(clause.attribute != "tag")
        self.text.setEnabled(bool(clause.attribute))
        self.comparison.setEnabled(bool(clause.attribute))


class BuilderDialog(QDialog):
    """It shows the query as it grows, so that it also teaches the language."""

    def __init__(self, parent: QWidget, corpus: Corpus, typed: str) -> None:
        """It starts from the `typed` query, if its rows can show that."""
        super().__init__(parent)
        self.setWindowTitle("Build a query")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        tags = tags_on_offer(corpus)
        clauses, ignores_case = read_query(typed, corpus) or ([], True)
        is_afresh = not 0 < len(clauses) <= _MOST_CLAUSES
        if is_afresh:
            clauses = [Clause(attribute="tag" if tags else "word"), Clause()]
        typed_tags = [each.value for each in clauses if each.attribute == "tag" and each.value]
        self._tags = tags | {tag: "" for tag in typed_tags if tag not in tags}
        self.rows: list[ClauseRow] = []
        self._rows = column(spacing=6)
        self.add_button = button("Add a row", lambda: self._add(Clause()))
        self.ignore_case = QCheckBox("Ignore case")
        self.ignore_case.setChecked(ignores_case)
        self.ignore_case.toggled.connect(self._update)
        self.preview = text_field("The query")
        self.preview.setReadOnly(True)
        self.search_button = button("Search", self.accept, "primary")
        self.search_button.setDefault(True)
        self.hint = label(f"{_AFRESH}\n{_HINT}" if is_afresh and typed.strip() else _HINT, "note")
        buttons = row(STRETCH, button("Cancel", self.reject), self.search_button)
        adding = row(self.add_button, STRETCH, self.ignore_case)
        self.setLayout(column(self.hint, self._rows, adding, STRETCH, self.preview, buttons, margin=12))
        for clause in clauses:
            self._add(clause)
        self.resize(em(parent, 60), em(parent, 22))

    def query(self) -> str:
        """In CQP."""
        return build_query([each.clause() for each in self.rows], self.ignore_case.isChecked())

    def _add(self, clause: Clause) -> None:
        added = ClauseRow(clause, self._tags, self._update)
        added.remove_button.clicked.connect(lambda: self._remove(added))
        self.rows.append(added)
        self._rows.addWidget(added)
        self._update()
        added.text.setFocus()

    def _remove(self, removed: ClauseRow) -> None:
        self.rows.remove(removed)
        removed.hide()
        removed.deleteLater()
        self._update()

    def _update(self) -> None:
        for place, each in enumerate(self.rows):
            each.show_what_applies(is_first=place == 0)
            each.remove_button.setEnabled(len(self.rows) > 1)
        self.add_button.setEnabled(len(self.rows) < _MOST_CLAUSES)
        self.preview.setText(self.query())
