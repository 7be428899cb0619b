"""How to start each job that is no output's, by the place in `nlpstudio.ui` that starts it.

A place is a module and a function. Each recipe opens its view, and returns a function that gives the command.
"""

import ast
from functools import cache
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.walk.sandbox import GERMAN
from nlpstudio import ui
from nlpstudio.core.caching import CACHE
from nlpstudio.ui.corpus.language import LanguageControls
from nlpstudio.ui.widgets.model_picker import Installer

COMMANDS = {}


@cache
def places():
    """Every `task.start(job, on_done)` in the source, by its file and line. A second one in a function is numbered."""
    root, found = Path(ui.__file__).parent, {}
    for path in sorted(root.rglob("*.py")):
        parts = path.relative_to(root).with_suffix("").parts
        source = path.read_text(encoding="utf-8")
        for function, call in _starts(ast.parse(source), "") if ".start(" in source and parts != ("runner",) else ():
            name = f"{'.'.join(parts)}:{function}"
            while name in found.values():
                name += " again"
            found[str(path), call.func.end_lineno] = name
    return found


def _starts(node, function):
    for child in ast.iter_child_nodes(node):
        is_start = isinstance(child, ast.Call) and getattr(child.func, "attr", "") == "start"
        if is_start and len(child.args) + len(child.keywords) == 2:
            yield function, child
        yield from _starts(child, function or (child.name if isinstance(child, ast.FunctionDef) else ""))


def command(place):
    def register(recipe):
        COMMANDS[recipe.__name__] = place, recipe

    return register


def with_file(held, ask, name):
    def give():
        ask()
        held.answer(name)

    return give


def lessons(held):
    held.window.on_guide(lambda guide: None)
    return held.window.guide


@command("corpus.opener:_start")
def open_a_corpus(held):
    return with_file(held, held.page.opener.choose_files, "toy.txt")


@command("corpus.opener:announce")
def remember_a_corpus(held):
    return held.page.opener.announce


@command("corpus.opener:_list_recent")
def clear_the_recent_corpora(held):
    held.page.opener.announce()
    held.finish()
    menu = held.page.opener.recent.menu()
    menu.aboutToShow.emit()
    return menu.actions()[-1].trigger


@command("corpus.reading_dialog:_refresh")
def preview_a_file(held):
    return held.page.opener.choose_reading


@command("corpus.language:_read")
def open_a_stop_list(held):
    def ask():
        held.page.findChild(LanguageControls).stop_button.click()
        QApplication.activeModalWidget().file_button.click()

    return with_file(held, ask, "stop.txt")


@command("widgets.model_picker:_start")
def remove_a_transformer(held):
    return lambda: Installer.of(held.page).remove("tiny-gpt2")


@command("widgets.table:_arrange")
def filter_a_table(held):
    table = held.page.table
    return lambda: table.filter.setText("o" if table.filter.text() == "e" else "e")


@command("widgets.table:copy")
def copy_a_table(held):
    return held.page.table.copy


@command("widgets.saving:save")
def save_a_table(held):
    return with_file(held, held.page.save_table, "table.csv")


@command("widgets.saving:copy")
def copy_a_figure(held):
    return held.page.copy_figure


@command("widgets.saving:save")
def export_a_model(held):
    held.go_to("lm")
    return with_file(held, held.page.export_button.click, "model.arpa")


@command("lm.page:_import")
def import_a_model(held):
    held.go_to("lm")
    return with_file(held, held.page.import_button.click, "tiny.arpa")


@command("lm.recipe_panel:_ask_for_list")
def open_word_classes(held):
    held.go_to("lm", "Classes")
    return with_file(held, held.page.panel._ask_for_list, "classes.txt")


@command("spelling.files:_open")
def open_a_text(held):
    held.go_to("spelling")
    return lambda: held.page.files._open(held.sandbox.file("toy.txt"))


@command("spelling.dictionary_picker:_start")
def load_a_dictionary(held):
    held.go_to("spelling")
    return with_file(held, held.page.panel.load_button.click, "words.dic")


@command("spelling.dictionary_picker:_start")
def choose_an_installed_dictionary(held):
    held.go_to("spelling")
    picker = held.page.panel.dialect
    return lambda: picker.setCurrentIndex(picker.findText("German (de_DE)"))


def german_text(held):
    """Returns a function that has it taken for a new text."""
    held.go_to("spelling")
    held.page.form.edit(text=GERMAN)
    picker = held.page.panel.dialect
    return lambda: (picker.expect_new_text(), picker.follow_language(held.page.check.value.checked))


@command("spelling.dictionary_picker:_start")
def tell_the_language_of_a_text(held):
    return german_text(held)


@command("spelling.dictionary_picker:_start")
def load_the_dictionary_of_a_language(held):
    german_text(held)
    return lambda: held.page.panel.dialect._use_language("de")


@command("spelling.word_menu:_prepare")
def offer_corrections(held):
    held.go_to("spelling")
    return lambda: held.page.editor.menu_requested.emit(QPoint())


@command("spelling.channel_view:_retrain")
def retrain_the_channel(held):
    return with_file(held, held.go_to("spelling", "Channel").retrain_button.click, "errors.tsv")


@command("spelling.evaluation_view:_open")
def open_errors(held):
    view = held.go_to("spelling", "Evaluate")
    return lambda: view._open([held.sandbox.file("errors.tsv")])


@command("embeddings.training.panel:_train again")
def train_vectors(held):
    held.go_to("embeddings")
    return held.page.panel.train_button.click


@command("embeddings.training.panel:_train")
def adopt_an_unasked_run(held):
    start = held.settings

    def give():
        held.visit("embeddings")
        if not held.page.panel.unasked.task.busy:
            CACHE.clear()
            held.window.workspace.replace(start)
            held.page.run_again()
        held.page.panel.train_button.click()

    return give


@command("embeddings.training.neural:train")
def train_networks(held):
    view = held.go_to("embeddings", "Training", "Neural models")
    view.form.edit(epochs=1)
    return view.train_button.click


@command("embeddings.views.compare:_train_halves")
def train_two_eras(held):
    return held.go_to("embeddings", "Compare").halves_button.click


@command("embeddings.views.scores:open_paths")
def open_word_pairs(held):
    return with_file(held, held.go_to("embeddings", "Scores").open_button.click, "pairs.tsv")


@command("embeddings.files:_read")
def open_vectors(held):
    held.go_to("embeddings")
    return with_file(held, held.page.files.ask, "small.vec")


@command("embeddings.word_field:_edited")
def complete_a_word(held):
    field = held.go_to("embeddings", "Neighbours").word
    return lambda: QTest.keyClicks(field, "c")


@command("sentiment.kept_panel:keep")
def keep_a_classifier(held):
    held.go_to("sentiment")
    return held.page.kept.keep_button.menu().actions()[0].trigger


@command("sentiment.views.lexicon:open")
def open_a_lexicon(held):
    view = held.go_to("sentiment", "Lexicon")
    return lambda: view.open([held.sandbox.file("lexicon.tsv")])


@command("sentiment.views.agreement:open")
def import_labels(held):
    view = held.go_to("sentiment", "Agreement")
    path = held.sandbox.folder / "theirs.csv"
    path.write_bytes(held.sandbox.file("reviews.csv").read_bytes())
    return lambda: view.open([path])


@command("sentiment.added_domains:_load")
def add_a_domain(held):
    view = held.go_to("sentiment", "Domains")
    return lambda: view.added.open([held.sandbox.file("reviews.csv")])


@command("sentiment.notebook:load")
def read_the_stored_labels(held):
    held.go_to("sentiment")
    return held.page.notebook.load


@command("sentiment.notebook:_save")
def store_the_labels(held):
    held.go_to("sentiment", "Annotate").keys[0].click()
    return held.page.notebook._save


@command("syntax.examples:_open")
def open_a_grammar(held):
    held.go_to("syntax", "Parsing")
    return with_file(held, held.page.topic.examples.open_button.click, "toy.cfg")


@command("syntax.source_button:_start")
def train_a_tagger(held):
    held.go_to("syntax", "Tagging")
    return lambda: held.page.topic.train_button.read_files([held.sandbox.file("tagged.txt")])


@command("manual:open")
def open_the_manual(held):
    manual = held.window.manual

    def give():
        if manual.viewer:
            manual.viewer.close()
            manual.viewer = None
        manual.open()

    return give


@command("storage.saver:_ask_for_contents")
def list_a_workspace(held):
    return held.window.keeper.saver.save_as


@command("storage.saver:_write")
def save_a_workspace(held):
    return lambda: held.window.keeper.saver.save_to(held.sandbox.folder / "work.nlpstudio")


@command("storage.loader:load")
def start_a_new_workspace(held):
    return held.window.keeper.start_afresh


@command("storage.autosave:store")
def store_the_last_state(held):
    held.page.form.edit(typed="Stored as it changes.")
    return lambda: (held.window.keeper.autosave.do_first(lambda: None), held.window.keeper.autosave.store())


@command("storage.autosave:store_before_exit")
def store_before_exit(held):
    autosave = held.window.keeper.autosave
    return lambda: (autosave.do_first(lambda: None), autosave.store_before_exit())


@command("storage.autosave:erase")
def erase_stored_work(held):
    return lambda: held.window.keeper.autosave.erase([])


@command("lessons.controller:_read")
def open_a_lesson(held):
    return lessons(held).start_tour


@command("lessons.controller:_copy")
def copy_a_lesson(held):
    lessons(held).start_tour()
    held.finish()
    return held.window.guide._copy


@command("lessons.example:_read_answer")
def read_an_answer(held):
    guide = lessons(held)
    guide.start_tour()
    held.finish()
    step = next(step for lesson in guide.library.lessons for step in lesson.steps if step.question and not step.then)

    def give():
        guide.example.play(step)
        held.scheduler.finish()
        held.window.frame.showing.finish()
        held.scheduler.finish()
        guide.example._read_answer()

    return give
