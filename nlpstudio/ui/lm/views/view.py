"""What the views of the Language model tab have in common."""

from PySide6.QtWidgets import QLineEdit

from nlpstudio.core.errors import StudioError
from nlpstudio.ui.lm.jobs import Trained
from nlpstudio.ui.widgets.view import Explainer, View

MOST_TOKENS = 300  # of a typed sentence
ModelView = View[Trained, Explainer]


def suggest(field: QLineEdit, example: str) -> None:
    """Show an example, unless the user has typed."""
    if not field.isModified():
        field.setText(example)


def typed_sentence(trained: Trained, text: str) -> list[str]:
    tokens = trained.bench.design.tokens(text.strip())
    if not tokens:
        raise StudioError("Type a sentence.")
    if len(tokens) > MOST_TOKENS:
        raise StudioError(f"That is {len(tokens):,} tokens, and the limit here is {MOST_TOKENS}. Shorten it.")
    return tokens
