"""How large and how deep input may be. The limit on text is the tokenizer's `MAX_BYTES`."""

from nlpstudio.core.errors import StudioError

MAX_UNPACKED_BYTES = 4_000_000_000  # of all archives together; twice the text, to leave room for markup
MAX_ARCHIVE_DEPTH = 5  # a .tar.gz counts as two
MAX_FOLDER_DEPTH = 50
MAX_MARKUP_DEPTH = 1000
MAX_HTML_DEPTH = 10_000  # pages that never close their <font> tags get into the thousands
MAX_MARKDOWN_DEPTH = 60
MAX_JSON_DEPTH = 200
MAX_SHEET_CELLS = 50_000_000


def refuse_overpacked(name: str, size: float) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise StudioError(
            f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e9:g} GB. "
            "Unpack it and open a part of it."
        )


def too_deep(limit: int) -> str:
    return f"is nested more than {limit:,} levels deep, which is the limit"
