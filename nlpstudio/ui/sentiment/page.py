"""The Sentiment tab."""

from nlpstudio.ui.widgets.page import Page


class SentimentPage(Page):
    pass
