"""What a PDF really puts on paper, in millimetres from the top left corner of each page."""

import io
import re
from dataclasses import dataclass, field
from pathlib import Path

from pypdf import PdfReader
from pypdf.generic import ContentStream

MM = 25.4 / 72
Point = tuple[float, float]


@dataclass
class Words:
    text: str
    x: float
    y: float
    upright: bool
    points: float


@dataclass
class Page:
    width: float
    height: float
    words: list[Words] = field(default_factory=list)
    # Straight strokes, and the bounds of filled shapes.
    lines: list[list[Point]] = field(default_factory=list)
    fills: list[tuple[float, float, float, float]] = field(default_factory=list)
    # Each picture's resolution across and down, and its object.
    pictures: list[tuple[float, float, object]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(words.text for words in self.words)

    def find(self, text: str) -> Words:
        (found,) = [words for words in self.words if words.text == text]
        return found


def squeezed(text: str) -> str:
    return "".join(text.split())


def _times(first, second):
    a, b, c, d, e, f = map(float, first)
    g, h, i, j, k, m = second
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m


def _letters(font) -> dict[int, str]:
    """From the table that a reader uses for searching and copying."""
    table, letters = font["/ToUnicode"].get_data().decode().partition("beginbfrange")[2], {}
    for first, last, meaning in re.findall(r"<(\w+)> <(\w+)> (\[.*?\]|<\w+>)", table, re.DOTALL):
        glyphs = range(int(first, 16), int(last, 16) + 1)
        codes = [int(code, 16) for code in re.findall(r"<(\w+)>", meaning)]
        codes = codes if meaning.startswith("[") else range(codes[0], codes[0] + len(glyphs))
        letters |= dict(zip(glyphs, map(chr, codes), strict=True))
    return letters


def _read(source) -> Page:
    page = Page(float(source.mediabox.width) * MM, float(source.mediabox.height) * MM)
    resources = source["/Resources"]
    fonts = {name: _letters(font.get_object()) for name, font in resources["/Font"].items()}
    matrix, saved = (MM, 0, 0, -MM, 0, page.height), []
    path, segments, letters, size = [], [], {}, 0

    def place(x, y):
        return _times((1, 0, 0, 1, x, y), matrix)[4:]

    for values, operator in ContentStream(source.get_contents(), source.pdf, "bytes").operations:
        match operator:
            case b"q":
                saved.append(matrix)
            case b"Q":
                matrix = saved.pop()
            case b"cm":
                matrix = _times(values, matrix)
            case b"m" | b"l" | b"c":
                path.append(place(*values[-2:]))
                segments += [path[-2:]] if operator == b"l" else []
            case b"re":
                path += [place(*values[:2]), place(values[0] + values[2], values[1] + values[3])]
            case b"S" | b"f" | b"f*" | b"B" | b"B*" | b"n":
                if operator == b"S":
                    page.lines += segments
                elif operator != b"n" and path:
                    xs, ys = zip(*path, strict=True)
                    page.fills.append((min(xs), min(ys), max(xs), max(ys)))
                path, segments = [], []
            case b"Tf":
                letters, size = fonts[values[0]], float(values[1]) * abs(matrix[3]) / MM
                page.words.append(Words("", *place(0, 0), matrix[0] > 0, size))
            case b"Td" if not page.words[-1].text:
                page.words[-1].x, page.words[-1].y = place(values[0], -values[1])
            case b"Tj":
                page.words[-1].text += letters.get(int.from_bytes(values[0]), "\0")
            case b"Do":
                image = resources["/XObject"][values[0]]
                across, down = image["/Width"] / abs(matrix[0]), image["/Height"] / abs(matrix[3])
                page.pictures.append((across * 25.4, down * 25.4, image))
    return page


def read_pdf(path: Path, only: slice = slice(None)) -> list[Page]:
    return [_read(page) for page in PdfReader(io.BytesIO(path.read_bytes()), strict=True).pages[only]]


def page_count(path: Path) -> int:
    return len(PdfReader(io.BytesIO(path.read_bytes()), strict=True).pages)
