"""The ARPA text format for back-off models."""

from nlpstudio.core.lm.arpa.reader import is_arpa, read_arpa
from nlpstudio.core.lm.arpa.writer import refuse_unwritable, write_arpa

__all__ = ["is_arpa", "read_arpa", "refuse_unwritable", "write_arpa"]
