"""What a file is, by its ending and its first bytes."""

from nlpstudio.core.text.readers.formats import FORMATS
from nlpstudio.core.text.readers.headers import TEXT_NAMES
from nlpstudio.core.text.readers.sniffing import annotated_format
from nlpstudio.core.text.readers.source import Source

_FORMAT_OF_ENDING = {ending: key for key, each in FORMATS.items() for ending in each.endings}
_JUNK = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "$recycle.bin", "icon\r"}
_REFUSALS = {
    ending: reason
    for endings, reason in {
        "png jpg jpeg gif bmp tif tiff webp heic svg ico": "is a picture, not text",
        "mp3 wav flac ogg m4a mp4 mov avi mkv webm": "is sound or video, not text",
        "nlpstudio": "is a workspace, not text. Open it by itself, in the window",
        "js css": "is a script or a style sheet, not text",
        "doc rtf odt pages pptx": "is in a format that cannot be read here. Save it as DOCX or PDF first",
        "xls xlsb ods numbers": "is in a format that cannot be read here. Save it as XLSX or CSV first",
        "7z rar bz2 xz zst": "is compressed in a way that cannot be read here. Unpack it first",
    }.items()
    for ending in endings.split()
}
_LONGEST_NAME = 60
_MOSTLY_NOT_TEXT = {*_REFUSALS, "zip", "docx", "xlsx", "xlsm", "pdf"}


def is_junk(name: str) -> bool:
    """Hidden files, Office's lock files, and what file managers leave behind."""
    return name.startswith((".", "~$")) or name.lower() in _JUNK


def is_mostly_text(name: str) -> bool:
    """Whether the file's size says how much text to expect."""
    return name.rpartition(".")[2].lower() not in _MOSTLY_NOT_TEXT


def archive_kind(source: Source) -> str | None:
    """By content, since browsers unpack a download and leave its name."""
    head = source.head
    if head.startswith(b"\x1f\x8b\x08"):
        return "gz"
    if head.startswith((b"ustar\0", b"ustar  \0"), 257):
        return "tar"
    if head.startswith((b"PK\3\4", b"PK\5\6")):
        is_office = source.ending in _REFUSALS or format_by_name(source) in ("docx", "xlsx") or _office_format(head)
        return "zip" if source.ending == "zip" or not is_office else None
    return None


def format_by_name(source: Source) -> str | None:
    return source.options.format or _FORMAT_OF_ENDING.get(source.ending)


def format_of(source: Source) -> str | None:
    """A key of FORMATS, or None for text whose content must decide."""
    if not source.head:
        raise source.error("is empty")
    if source.ending in _REFUSALS and source.options.format is None:
        raise source.error(_REFUSALS[source.ending])
    if key := format_by_name(source):
        if key not in FORMATS:
            raise source.error(f"cannot be read as “{key}”. The formats are {', '.join(FORMATS)}")
        return key
    if source.head.startswith(b"{\\rtf"):
        raise source.error(_REFUSALS["rtf"])
    if source.head.startswith(b"%PDF-"):
        return "pdf"
    if source.head.startswith(b"PK\3\4"):
        return _office_format(source.head)
    if _starts_with_tabbed_header(source):
        source.note("The format was recognised from the content: TSV.")
        return "tsv"
    if source.ending != "txt":
        start = source.head[:100].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
        if start.startswith((b"<!doctype html", b"<html", b"<?xml")):
            return "xml" if start.startswith(b"<?xml") else "html"
    return None


def _starts_with_tabbed_header(source: Source) -> bool:
    """Excel names its tab-delimited files .txt. A header of ASCII can be told before the encoding is known."""
    start = source.head[:8000].replace(b"\0", b"").decode("ascii", "ignore")
    lines = start.splitlines()[:2]
    names = [name.strip('" ') for name in lines[0].lower().split("\t")] if len(lines) == 2 else []
    is_header = any(name in TEXT_NAMES for name in names) and all(len(name) < _LONGEST_NAME for name in names)
    return is_header and sum(map(bool, names)) > 1 and "\t" in lines[1] and not annotated_format(start)


def _office_format(head: bytes) -> str | None:
    if b"[Content_Types].xml" not in head:
        return None
    return "docx" if b"word/document" in head else "xlsx" if b"xl/workbook" in head else None
