"""Gathering the text that a markup parser finds."""


class Paragraphs:
    """White space inside a paragraph is collapsed, as a browser does it."""

    def __init__(self) -> None:
        self._finished: list[bytes] = []
        self._lines: list[str] = []
        self._pieces: list[str] = []
        self._interrupted: list[tuple[list[str], list[str]]] = []

    def add(self, text: str) -> None:
        self._pieces.append(text)

    def add_lines(self, text: str) -> None:
        """Text whose line breaks count."""
        first, *others = text.split("\n")
        self.add(first)
        for line in others:
            self.break_line()
            self.add(line)

    def join_word(self) -> None:
        """Take back the white space at the end."""
        while self._pieces and not self._pieces[-1].strip():
            self._pieces.pop()
        if self._pieces:
            self._pieces[-1] = self._pieces[-1].rstrip()

    def end_line(self) -> None:
        if self._pieces:
            if line := " ".join("".join(self._pieces).split()):
                self._lines.append(line)
            self._pieces = []

    def break_line(self) -> None:
        """Two breaks in a row end the paragraph."""
        if any(map(str.strip, self._pieces)):
            self.end_line()
        else:
            self.end_paragraph()

    def end_paragraph(self) -> None:
        self.end_line()
        if self._lines:
            self._finished.append("\n".join(self._lines).encode())
            self._lines = []

    def start_aside(self) -> None:
        """A note or text box goes before the paragraph that it interrupts, and leaves its sentence whole."""
        self._interrupted.append((self._lines, self._pieces))
        self._lines, self._pieces = [], []

    def end_aside(self) -> None:
        self.end_paragraph()
        self._lines, self._pieces = self._interrupted.pop()

    def take(self) -> bytes:
        """The text so far in UTF-8, with a blank line between paragraphs."""
        self.end_paragraph()
        finished, self._finished = self._finished, []
        return b"\n\n".join(finished)
