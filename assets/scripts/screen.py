"""Just enough of a terminal to turn viewport3d's output into a picture."""

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

Color = tuple[int, int, int]
CELL_WIDTH, CELL_HEIGHT = 8, 16
DARK: tuple[Color, Color] = ((222, 226, 234), (18, 20, 26))
LIGHT: tuple[Color, Color] = ((30, 34, 42), (250, 249, 245))


def palette(index: int) -> Color:
    """The usual values of the 256 colours."""
    if index >= 232:
        grey = 8 + 10 * (index - 232)
        return grey, grey, grey
    if index >= 16:
        red, green, blue = (step and 55 + 40 * step for step in ((index - 16) // size % 6 for size in (36, 6, 1)))
    else:
        low, high = (90, 255) if index >= 8 else (0, 205)
        red, green, blue = (high if index >> bit & 1 else low for bit in range(3))
    return red, green, blue


def mosaics() -> dict[str, tuple[int, int, int]]:
    """Each block glyph's columns, its rows, and a bit for each part that it fills."""
    quadrants = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
    glyphs = {glyph: (2, 2, bits) for bits, glyph in enumerate(quadrants)}
    glyphs |= {glyph: (1, 8, 255 << (7 - count) & 255) for count, glyph in enumerate("▁▂▃▄▅▆▇")}
    glyphs |= {glyph: (8, 1, (2 << count) - 1) for count, glyph in enumerate("▏▎▍▌▋▊▉")}
    glyphs |= {"▔": (1, 8, 1), "▕": (8, 1, 128)}
    # Unicode numbers the patterns in order, leaving out those that have a glyph elsewhere.
    sextants = [bits for bits in range(64) if bits not in (0, 21, 42, 63)]
    glyphs |= {chr(0x1FB00 + number): (2, 3, bits) for number, bits in enumerate(sextants)}
    strays = {3: 0x1FB82, 63: 0x1FB85, 20: 0x1FBE6, 40: 0x1FBE7}
    taken = {*strays, 1, 2, 64, 128, 192, 252, *((bits & 3) * 5 + (bits >> 2) * 80 for bits in range(16))}
    octants = [bits for bits in range(256) if bits not in taken]
    glyphs |= {chr(0x1CD00 + number): (2, 4, bits) for number, bits in enumerate(octants)}
    return glyphs | {chr(code): (2, 4, bits) for bits, code in strays.items()}


MOSAICS = mosaics()


@functools.cache
def stencil(glyph: str, bold: bool) -> Image.Image:
    mask = Image.new("L", (CELL_WIDTH, CELL_HEIGHT))
    pen = ImageDraw.Draw(mask)
    pixels = [(x, y) for y in range(CELL_HEIGHT) for x in range(CELL_WIDTH)]
    if glyph in MOSAICS:
        columns, rows, bits = MOSAICS[glyph]
        pen.point(
            [(x, y) for x, y in pixels if bits >> (y * rows // CELL_HEIGHT * columns + x * columns // CELL_WIDTH) & 1],
            255,
        )
    elif glyph == "│":
        # The font's stops short of the cell.
        pen.line((CELL_WIDTH // 2, 0, CELL_WIDTH // 2, CELL_HEIGHT), 255)
    elif glyph in "░▒▓":
        pen.point([(x, y) for x, y in pixels if (x + y) % 2 * 2 + y % 2 <= "░▒▓".index(glyph)], 255)
    elif "\u2800" <= glyph <= "\u28ff":
        for bit, (x, y) in enumerate([(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]):
            if ord(glyph) >> bit & 1:
                pen.rectangle((4 * x + 1, 4 * y + 1, 4 * x + 2, 4 * y + 2), 255)
    else:
        pen.text((0, 0), glyph, 255, ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 13))
    return mask


class Style(NamedTuple):
    ink: Color | None = None
    paper: Color | None = None
    bold: bool = False
    reversed: bool = False

    def after(self, codes: Iterable[int]) -> "Style":
        style, rest = self, iter(codes)
        for code in rest:
            if code in (38, 48):
                color = palette(next(rest)) if next(rest) == 5 else (next(rest), next(rest), next(rest))
            else:
                color = None if code % 10 == 9 else palette(code % 10 + 8 * (code >= 90))
            if code == 0:
                style = Style()
            elif code // 10 in (3, 9):
                style = style._replace(ink=color)
            elif code // 10 in (4, 10):
                style = style._replace(paper=color)
            elif code in (1, 22):
                style = style._replace(bold=code == 1)
            elif code in (7, 27):
                style = style._replace(reversed=code == 7)
        return style


class Screen:
    """Understands text, line ends, cursor moves and colours, and passes over all else."""

    def __init__(self, columns: int, rows: int, theme: tuple[Color, Color] = DARK) -> None:
        self.ink, self.paper = theme
        self.image = Image.new("RGB", (columns * CELL_WIDTH, rows * CELL_HEIGHT), self.paper)
        self.column, self.row, self.style = 0, 0, Style()

    def write(self, text: str) -> "Screen":
        for parameters, command, glyph in re.findall(r"\x1b\[([?>\d;]*)(\w)|\x1b\].*?\x1b\\|([^\r])", text):
            numbers = [int(number) for number in re.findall(r"\d+", parameters)]
            if command == "H":
                self.row, self.column = numbers[0] - 1, numbers[1] - 1
            elif command == "C":
                self.column += numbers[0] if numbers else 1
            elif command == "m":
                self.style = self.style.after(numbers or [0])
            elif glyph == "\n":
                self.row, self.column = self.row + 1, 0
            elif glyph:
                self.put(glyph)
        return self

    def put(self, glyph: str) -> None:
        ink, paper = self.style.ink or self.ink, self.style.paper or self.paper
        if self.style.reversed:
            ink, paper = paper, ink
        x, y = self.column * CELL_WIDTH, self.row * CELL_HEIGHT
        box = (x, y, x + CELL_WIDTH, y + CELL_HEIGHT)
        self.image.paste(paper, box)
        self.image.paste(ink, box, stencil(glyph, self.style.bold))
        self.column += 1
