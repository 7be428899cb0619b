"""The Spelling tab: an editor that underlines non-words and ranks their corrections."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QShortcut, QTextCursor
from PySide6.QtWidgets import QMenu

from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import silent
from nlpstudio.core.tables import Column
from nlpstudio.ui.spelling import jobs
from nlpstudio.ui.spelling.editor import Editor
from nlpstudio.ui.spelling.files import FilePanel
from nlpstudio.ui.spelling.finder import Finder
from nlpstudio.ui.spelling.pardons import Pardons
from nlpstudio.ui.spelling.working import NOISY_CHANNEL, describe_slip, explain_suggestion
from nlpstudio.ui.widgets.basics import button, label, split
from nlpstudio.ui.widgets.controls import Picker, heading
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.widgets.table import Table
from nlpstudio.ui.wording import counted, menu_text, probability, quoted
from nlpstudio.ui.workspace import Workspace

_DIALECTS = {"any": "American or British", "american": "American", "british": "British"}
_STOPPED = "The check was stopped, so words may lack their underline."
_CHECK_MILLISECONDS, _SAVE_MILLISECONDS = 60, 1500  # after the last edit


class SpellingPage(Page):
    table: Table

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.corrections: jobs.Corrections | None = None
        self._corrected = QTextCursor()  # over the word that the suggestions are for
        self._unsaved, self._complaint = False, ""
        self._checker, self._suggester, self._menu_filler, self._draft_saver = (self.new_task() for _ in range(4))
        self._check_soon = QTimer(self, singleShot=True, interval=_CHECK_MILLISECONDS)
        self._save_soon = QTimer(self, singleShot=True, interval=_SAVE_MILLISECONDS)

        self.dialect = Picker("Dictionary", _DIALECTS, "any")
        self._dictionary_note = label(style="note")
        self.editor = Editor(jobs.load_draft())
        self.next_button = button("Next (F7)", self.editor.go_to_next_mark)
        QShortcut("F7", self, self.editor.go_to_next_mark)
        QShortcut("Shift+F7", self, self.editor.go_to_previous_mark)
        self.files = FilePanel(self, self.editor)
        self.finder, self._pardons = Finder(self.editor), Pardons(self.editor)
        self.dictionary_button = button("My dictionary…", self._pardons.edit_dictionary)
        self.table = Table("suggestions", self, self._add_actions, filterable=False)
        self.table.view.placeholder = "Put the cursor in an underlined word to see its suggestions here."
        self.lay_out(
            [
                heading("Text"),
                self.files,
                button("Add the example", lambda: self.editor.appendPlainText(jobs.example_text())),
                self.finder,
                self.finder.missing,
                heading("Dictionary"),
                self.dialect,
                self._dictionary_note,
                self.dictionary_button,
                heading("Non-words"),
                self.next_button,
                button("Previous (Shift+F7)", self.editor.go_to_previous_mark),
                label("Right-click an underlined word for suggestions. A draft is kept for next time.", "note"),
            ],
            [split(self.editor, self.table, (60, 40), stacked=True)],
        )
        self.title.setText("Spelling")
        self._show_corrections(None)
        self.editor.edited.connect(self._edited)
        self.editor.cursorPositionChanged.connect(self._suggest)
        self.editor.menu_requested.connect(self._prepare_menu)
        self._check_soon.timeout.connect(self._check)
        self._save_soon.timeout.connect(self._save)
        self.dialect.currentIndexChanged.connect(self._check)
        self._pardons.changed.connect(self._check)
        self._pardons.failed.connect(self.banner.show_message)
        self._checker.stopped.connect(self._offer_again)
        self.table.chosen.connect(self._explain)
        self.setFocusProxy(self.editor)
        self.table.activated.connect(self._replace_from_table)
        self._check()

    def may_close(self) -> bool:
        """The first attempt fails if the text cannot be kept, so that it can be copied elsewhere."""
        if self._unsaved:
            self._unsaved = False
            self._draft_saver.drop()
            try:
                jobs.save_draft(self.editor.text(), silent)
            except StudioError as error:
                self.banner.show_message(f"{error}. Copy your text somewhere safe, then close again.")
                return False
        return super().may_close() and self.files.may_close()

    def focus_filter(self) -> None:
        self.finder.setFocus()
        self.finder.selectAll()

    def _edited(self) -> None:
        self._unsaved = True
        for task in (self._checker, self._suggester, self._menu_filler):
            task.drop()  # their positions are out of date
        self._check_soon.start()
        if not self._save_soon.isActive():
            self._save_soon.start()

    def _save(self) -> None:
        def saved(_: None) -> None:
            self._unsaved = self._save_soon.isActive()

        self._draft_saver.start(partial(jobs.save_draft, self.editor.text()), saved)

    def _check(self) -> None:
        job = partial(jobs.check, self.editor.text(), self.dialect.currentData(), self._pardons.ignored)
        self._checker.start(job, self._show_marks)

    def _offer_again(self) -> None:
        self.banner.show_message(_STOPPED, "warning", ("Check again", self._check))

    def _show_marks(self, checked: jobs.Checked) -> None:
        if self.banner.message == _STOPPED:
            self.banner.hide()
        if checked.complaint != self._complaint:
            self._complaint = checked.complaint
            if checked.complaint:
                self.banner.show_message(f"Your own words are not in use. {checked.complaint}", "warning")
        first_check = not self._dictionary_note.text()
        self._pardons.mark(checked)
        self.title.setText(f"{counted(len(self.editor.starts), 'non-word')} in {counted(checked.words, 'word')}")
        personal = f", and {checked.personal_size:,} of yours" if checked.personal_size else ""
        self._dictionary_note.setText(f"{checked.dictionary_size:,} English words{personal}.")
        if first_check and len(checked.starts) and not self._unsaved:  # open on a worked example
            cursor = self.editor.cursor_over(0)
            cursor.clearSelection()
            self.editor.setTextCursor(cursor)
        self._suggest()

    def _suggest(self) -> None:
        if (mark := self.editor.mark_at_cursor()) is None:
            self._suggester.drop()
            if self.corrections:
                self._show_corrections(None)
            return
        cursor = self.editor.cursor_over(mark)
        job = partial(jobs.correct, cursor.selectedText(), self.dialect.currentData())
        self._suggester.start(job, partial(self._show_corrections, cursor=cursor))

    def _show_corrections(self, corrections: jobs.Corrections | None, cursor: QTextCursor | None = None) -> None:
        self.corrections, self._corrected = corrections, cursor or QTextCursor()
        found, slips = (corrections.suggestions, corrections.slips) if corrections else ([], [])
        self.table.set_columns(
            (
                Column("Suggestion", Phrases.of([each.text for each in found])),
                Column("Slips", Phrases.of([", ".join(map(describe_slip, each)) for each in slips]), look="wide"),
                Column("P(w)", np.array([each.prior for each in found]), probability),
                Column("P(x | w)", np.array([each.likelihood for each in found]), probability),
                Column("P(w | x)", np.array([each.posterior for each in found]), "{:.1%}".format, bar=True),
            )
        )
        if found:
            self._explain(0)
        else:
            self.working.set_working(
                [f"No word is close to {quoted(corrections.word)}."] if corrections else NOISY_CHANNEL
            )

    def _explain(self, place: int) -> None:
        assert self.corrections
        self.table.select(place)
        self.working.set_working(explain_suggestion(self.corrections, place))

    def _replace_from_table(self, place: int) -> None:
        assert self.corrections
        self._replace(self._corrected, self.corrections.word, self.corrections.suggestions[place].text)

    def _replace(self, cursor: QTextCursor, word: str, replacement: str) -> None:
        if cursor.selectedText() == word:
            cursor.insertText(replacement)
            self.editor.setTextCursor(cursor)
            self.editor.setFocus()

    def _add_actions(self, menu: QMenu, place: int) -> None:
        assert self.corrections
        word, text = self.corrections.word, self.corrections.suggestions[place].text
        menu.addAction(f"Replace with {menu_text(quoted(text))}", partial(self._replace, self._corrected, word, text))
        menu.addAction("Show the alignment", partial(self.workspace.show_words, "alignment", word, text))
        self.workspace.add_word_actions(menu, text)

    def _prepare_menu(self, place: QPoint) -> None:
        if (mark := self.editor.mark_at_cursor()) is None:
            cursor = self.editor.textCursor()
            cursor.select(QTextCursor.SelectionType.WordUnderCursor)
            self._show_menu(place, cursor, None)
        else:
            cursor = self.editor.cursor_over(mark)
            job = partial(jobs.correct, cursor.selectedText(), self.dialect.currentData())
            self._menu_filler.start(job, partial(self._show_menu, place, cursor))

    def _show_menu(self, place: QPoint, cursor: QTextCursor, corrections: jobs.Corrections | None) -> None:
        menu, word = QMenu(self), cursor.selectedText()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if corrections and corrections.suggestions:
            alignments = QMenu("Show the alignment with", menu)
            for text in (suggestion.text for suggestion in corrections.suggestions):
                menu.addAction(menu_text(text), partial(self._replace, cursor, word, text))
                alignments.addAction(menu_text(text), partial(self.workspace.show_words, "alignment", word, text))
            menu.addSeparator()
            if (repeats := len(self.editor.marks_like(cursor))) > 1:
                everywhere = menu.addMenu(f"Replace all {repeats:,} with")
                for each in corrections.suggestions:
                    everywhere.addAction(menu_text(each.text), partial(self.editor.replace_all, cursor, each.entry))
            menu.addMenu(alignments)
        elif corrections:
            menu.addAction("No suggestions").setEnabled(False)
        if corrections:
            self._pardons.add_actions(menu, cursor)
            menu.addSeparator()
        if word.strip():
            self.workspace.add_word_actions(menu, word)
        menu.addSeparator()
        for text, action in (("Cut", self.editor.cut), ("Copy", self.editor.copy), ("Paste", self.editor.paste)):
            menu.addAction(text, action)
        menu.popup(place)
