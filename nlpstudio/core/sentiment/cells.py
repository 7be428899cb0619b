"""Reading a table whose rows are not documents, such as someone's labels."""

from pathlib import Path

from nlpstudio.core.errors import FileError
from nlpstudio.core.progress import Progress
from nlpstudio.core.text.readers import FORMATS, ReadOptions
from nlpstudio.core.text.readers.reading import nothing_readable, sources
from nlpstudio.core.text.readers.recognition import format_of
from nlpstudio.core.text.readers.source import Log


def read_rows(path: Path, progress: Progress) -> list[list[str]]:
    """The header, then the other rows."""
    for source in sources([path], ReadOptions(), progress, log := Log()):
        read = FORMATS[format_of(source) or "csv"].table or FORMATS["csv"].table
        if read is None:
            raise FileError(path.name, "is not a table")
        table = read(source)
        return [table.header, *table.sample, *table.rest]
    raise nothing_readable(path.name, log.skipped)


def unescaped(cell: str) -> str:
    """Without the apostrophe that an export puts before text which looks like a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell
