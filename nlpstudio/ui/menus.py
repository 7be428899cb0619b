"""Every command of the window, menu by menu."""

from collections.abc import Callable
from functools import partial
from operator import methodcaller
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from nlpstudio.core.wording import menu_text
from nlpstudio.model.tabs import TABS
from nlpstudio.ui import editing
from nlpstudio.ui.about import show_about, show_log
from nlpstudio.ui.appearance import Appearance
from nlpstudio.ui.commands import Command, Key, Menu, Submenu
from nlpstudio.ui.frame import Frame
from nlpstudio.ui.manual import ManualOpener
from nlpstudio.ui.presenting import KEY, Presenter

if TYPE_CHECKING:  # the menus are there before the engine is imported
    from nlpstudio.ui.lessons.controller import Lessons
    from nlpstudio.ui.lessons.maker import Maker
    from nlpstudio.ui.storage.workspaces import Workspaces

OnStorage = Callable[[Callable[["Workspaces"], object]], None]
OnLessons = Callable[[Callable[["Lessons"], object]], None]
OnMaker = Callable[[Callable[["Maker"], object]], None]
"""Each does something with a part of the window, as soon as that part is there."""


def file_menu(frame: Frame, on_storage: OnStorage) -> Menu:
    """Each tab has its own words for the first three commands."""

    def of_tab(place: int, text: str, method: str, key: Key) -> Command:
        def current_text() -> str:
            return frame.page.file_commands[place] if frame.page else text

        return Command(text, _on_page(frame, method), (key,), current_text=current_text)

    return [
        of_tab(0, "&New", "new", Key.New),
        of_tab(1, "&Open…", "open", Key.Open),
        of_tab(2, "&Save", "save", Key.Save),
        None,
        Command("New wor&kspace", partial(on_storage, lambda each: each.start_afresh())),
        Command("Open &workspace…", partial(on_storage, lambda each: each.choose_file()), ("Ctrl+Shift+K",)),
        Command("Sa&ve workspace as…", partial(on_storage, lambda each: each.saver.save_as()), ("Ctrl+Shift+S",)),
        Submenu("Ea&rlier work", lambda menu: on_storage(lambda each: each.list_earlier(menu))),
        Command("Forget all stored te&xt…", partial(on_storage, lambda each: each.ask_to_forget())),
        None,
        Command("Open fol&der…", partial(frame.open_corpus, "choose_folder"), ("Ctrl+Shift+O",)),
        Command("&Library…", partial(frame.open_corpus, "choose_package"), ("Ctrl+L",)),
        Command("Open the s&ample", partial(frame.open_corpus, "open_sample")),
        Command("Format and &encoding…", partial(frame.open_corpus, "choose_reading")),
        None,
        Command("Save &figure…", _on_page(frame, "save_figure"), ("Ctrl+Shift+F",)),
        Command("Save &table…", _on_page(frame, "save_table"), ("Ctrl+Shift+T",)),
        None,
        Command("&Quit", lambda: frame.window().close(), (Key.Quit, "Ctrl+Q")),
    ]


def edit_menu(frame: Frame, cancel: Callable[[], object]) -> Menu:
    """Undo and Redo name the step that they would take."""

    def step(verb: str, key: Key) -> Command:
        def current_text() -> str:
            description = editing.describe_step(frame, verb)
            return f"&{verb} {menu_text(description, 60)}" if description else f"&{verb}"

        return Command(f"&{verb}", partial(editing.step, frame, verb), (key,), current_text=current_text)

    return [
        step("Undo", Key.Undo),
        step("Redo", Key.Redo),
        None,
        Command("Cu&t", _on_focus("cut"), (Key.Cut,)),
        Command("&Copy", _on_focus("copy"), (Key.Copy,)),
        Command("Copy fi&gure", _on_page(frame, "copy_figure"), ("Ctrl+Shift+C",)),
        Command("Copy the &working", partial(frame.on_page, lambda page: page.working.copy_text())),
        Command("Copy the working as &LaTeX", partial(frame.on_page, lambda page: page.working.copy_latex())),
        Command("Copy as P&ython", partial(editing.copy_as_python, frame), ("Ctrl+Shift+Y",)),
        Command("&Paste", _on_focus("paste", _on_page(frame, "paste")), (Key.Paste,)),
        Command("Select &all", _on_focus("selectAll"), (Key.SelectAll,)),
        None,
        Command("&Find or filter", _on_page(frame, "focus_filter"), (Key.Find,)),
        Command("Cancel the &job", cancel, (Key.Cancel,)),
    ]


def view_menu(frame: Frame, presenter: Presenter, appearance: Appearance) -> Menu:
    """The tabs, and the look of the window."""

    def theme(text: str, choice: str) -> Command:
        is_chosen = appearance.preferences.theme == choice
        return Command(text, partial(appearance.set_theme, choice), checked=is_chosen, group="theme")

    def side_column(text: str, side: str, key: str) -> Command:
        toggle = partial(presenter.toggle_column, side)
        return Command(text, toggle, (key,), checked=True, current_tick=partial(presenter.shows, side))

    tabs = [
        Command(f"&{place} {tab.title}", partial(frame.visit, tab.key), (f"Ctrl+{place}",))
        for place, tab in enumerate(TABS, 1)
    ]
    return [
        *tabs,
        None,
        side_column("&Controls", "controls", "Ctrl+Shift+I"),
        side_column("&Working pane", "working", "Ctrl+I"),
        Command("&Reset the columns", presenter.reset_columns),
        Command("&Present", presenter.toggle, (KEY,)),
        Command("&Full screen", presenter.toggle_full_screen, (Key.FullScreen, "F11")),
        None,
        Command("Lar&ger text", partial(appearance.step_zoom, 1), (Key.ZoomIn, "Ctrl+=")),
        Command("S&maller text", partial(appearance.step_zoom, -1), (Key.ZoomOut,)),
        Command("&Normal text size", partial(appearance.set_zoom, 100), ("Ctrl+0",)),
        None,
        theme("Follow the &system's colours", "system"),
        theme("&Light", "light"),
        theme("&Dark", "dark"),
    ]


def help_menu(frame: Frame, on_lessons: OnLessons, on_maker: OnMaker, manual: ManualOpener) -> Menu:
    """The manual, the lessons, the log and the credits."""
    return [
        Command("Ma&nual", manual.open),
        Command("Manual &page for this tab", manual.open_at_tab, ("Ctrl+Shift+M",)),
        None,
        Command("Lesson for this &view", partial(on_lessons, lambda each: each.help()), ("F1", Key.HelpContents)),
        Command("Take the &tour", partial(on_lessons, lambda each: each.start_tour())),
        Command("&Open a lesson…", partial(on_lessons, lambda each: each.choose_file())),
        None,
        Command("&Make a lesson", partial(on_maker, lambda each: each.open())),
        Command("Add as a &step", partial(on_maker, lambda each: each.add_step()), ("Ctrl+Shift+A",)),
        None,
        Command("Open the &log", show_log),
        Command("&About NLP Studio", lambda: show_about(frame.window())),
    ]


def _on_page(frame: Frame, method: str) -> Callable[[], None]:
    return partial(frame.on_page, methodcaller(method))


def _on_focus(method: str, otherwise: Callable[[], None] = lambda: None) -> Callable[[], None]:
    return lambda: getattr(QApplication.focusWidget(), method, otherwise)()
