"""The Syntax tab."""

from nlpstudio.ui.widgets.page import Page


class SyntaxPage(Page):
    pass
