"""The working of a number. It is data: the pane, plain text, LaTeX and a notebook are renderings of it."""

from nlpstudio.core.working.blocks import Block, Formula, Heading, Quote, Value, Working, working_text
from nlpstudio.core.working.explanation import Explanation
from nlpstudio.core.working.series import joined

__all__ = ["Block", "Explanation", "Formula", "Heading", "Quote", "Value", "Working", "joined", "working_text"]
