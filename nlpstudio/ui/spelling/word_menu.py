"""The menu for the word at the editor's cursor."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QMenu

from nlpstudio.core.wording import menu_text
from nlpstudio.model.spelling.candidates import Candidates, candidates_call
from nlpstudio.model.spelling.settings import Settings
from nlpstudio.ui.spelling.editor import Editor
from nlpstudio.ui.spelling.ignoring import IgnoredWords
from nlpstudio.ui.spelling.my_words import MyWords
from nlpstudio.ui.widgets.page import Page

_MOST_SUGGESTIONS = 5  # the table has more


class WordMenu(QObject):
    """For a marked word, it opens when the suggestions are ready."""

    def __init__(
        self,
        page: Page[Settings],
        editor: Editor,
        ignored: IgnoredWords,
        my_words: MyWords,
        align: Callable[[Candidates, int], object],
    ) -> None:
        super().__init__(page)
        self._page = page
        self._editor = editor
        self._ignored = ignored
        self._my_words = my_words
        self._align = align
        self._task = page.new_task()
        editor.menu_requested.connect(self._prepare)
        editor.edited.connect(self._task.drop)

    def _prepare(self, place: QPoint) -> None:
        word = self._editor.word_at_cursor()
        if self._editor.mark_at_cursor() is None:
            self._show(place, word, None)
        else:
            settings = self._page.settings
            shared = self._page.form.shared
            call = candidates_call(
                self._editor.with_surroundings(word),
                self._editor.rule_at_cursor(),
                settings.chosen_corrector(shared),
                settings.chosen_transformer(shared),
            )
            quick = call.draft or call  # a menu neither waits for the transformer, nor changes once it is open
            self._task.start(partial(quick.function, *quick.arguments), partial(self._show, place, word))

    def _show(self, place: QPoint, cursor: QTextCursor, found: Candidates | None) -> None:
        _, word, _ = self._editor.with_surroundings(cursor)
        menu = QMenu(self._page)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        rule = self._editor.rule_at_cursor()
        if found and found.fix:
            title = "Remove the space" if word.startswith(" ") else menu_text(found.fix)
            menu.addAction(title, partial(self._editor.replace, cursor, found.word, found.fix))
            menu.addSeparator()
            self._ignored.add_actions(menu, cursor, word, rule)
        elif found:
            self._add_suggestions(menu, cursor, found)
            self._ignored.add_actions(menu, cursor, word, None)
            menu.addAction("Add to My words", partial(self._my_words.add, word))
            menu.addSeparator()
        if word and not rule:
            self._page.workspace.add_word_actions(menu, word)
        self._ignored.offer_to_stop(menu)
        menu.addSeparator()
        menu.addAction("Cut", self._editor.cut)
        menu.addAction("Copy", self._editor.copy)
        menu.addAction("Paste", self._editor.paste)
        menu.popup(place)
        if found:
            menu.setActiveAction(menu.actions()[0])  # so that Enter takes the best

    def _add_suggestions(self, menu: QMenu, cursor: QTextCursor, found: Candidates) -> None:
        unlike = [(row, each) for row, each in enumerate(found.suggestions) if each.text != found.word]
        others = dict(unlike[:_MOST_SUGGESTIONS])
        if not others:
            menu.addAction("No suggestions").setEnabled(False)
            return
        for each in others.values():
            menu.addAction(menu_text(each.text), partial(self._editor.replace, cursor, found.word, each.text))
        menu.addSeparator()
        repeats = len(self._editor.marks_like(cursor))
        if repeats > 1:
            everywhere = menu.addMenu(f"Replace all {repeats:,} with")
            for each in others.values():
                everywhere.addAction(menu_text(each.text), partial(self._editor.replace_all, cursor, each.entry))
        alignments = menu.addMenu("Show the alignment with")
        for row, each in others.items():
            alignments.addAction(menu_text(each.text), partial(self._align, found, row))
