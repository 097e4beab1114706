"""Models that show one thing each, for the gallery."""

import math
import random
from collections.abc import Sequence
from pathlib import Path

SIDES = 64


class Obj:
    """Collects surfaces of revolution about the y axis, and writes them with their materials."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.materials: list[str] = []
        self.vertex_count = 0

    def use(self, color: Sequence[float], metallic: float, roughness: float) -> None:
        name = f"m{len(self.materials)}"
        self.materials.append(f"newmtl {name}\nKd {' '.join(map(str, color))}\nPm {metallic}\nPr {roughness}\n")
        self.lines.append(f"usemtl {name}")

    def turn(self, profile: Sequence[tuple[float, float]], x: float = 0, y: float = 0) -> None:
        """`profile` has a radius and a height for each ring."""
        angles = [math.tau * side / SIDES for side in range(SIDES)]
        for radius, height in profile:
            self.lines += (
                f"v {x + radius * math.sin(a):.5f} {y + height:.5f} {radius * math.cos(a):.5f}" for a in angles
            )
        for ring in range(len(profile) - 1):
            first = self.vertex_count + ring * SIDES + 1
            for side in range(SIDES):
                left, right = first + side, first + (side + 1) % SIDES
                self.lines.append(f"f {left} {left + SIDES} {right + SIDES} {right}")
        self.vertex_count += len(profile) * SIDES

    def prism(self, sides: Sequence[Sequence[tuple[float, float]]], height: float) -> None:
        """Each side is a path in x and z that gets a wall. The gaps between them get none."""
        first = self.vertex_count + 1
        for side in sides:
            for index, (x, z) in enumerate(side):
                self.lines += (f"v {x:.5f} {y} {z:.5f}" for y in (0, height))
                self.vertex_count += 2
                if index > 0:
                    self.lines.append("f -4 -2 -1 -3")
        bottom = range(first, self.vertex_count, 2)
        for face in (reversed(bottom), (corner + 1 for corner in bottom)):
            self.lines.append("f " + " ".join(map(str, face)))

    def save(self, path: Path) -> None:
        library = path.with_suffix(".mtl")
        library.write_text("".join(self.materials))
        path.write_text("\n".join([f"mtllib {library.name}", *self.lines, ""]))


def balls(path: Path) -> None:
    """Steel, gold and red plastic, from polished to rough."""
    model = Obj()
    outline = [(0.45 * math.sin(math.pi * ring / 32), 0.45 * math.cos(math.pi * ring / 32)) for ring in range(33)]
    for row, (color, metallic) in enumerate([((0.8, 0.82, 0.86), 1), ((1, 0.72, 0.3), 1), ((0.6, 0.03, 0.03), 0)]):
        for column, roughness in enumerate([0.05, 0.25, 0.5, 0.9]):
            model.use(color, metallic, roughness)
            model.turn(outline, column, -row)
    model.save(path)


def flange(path: Path) -> None:
    """A hub with a bore and a groove, and a bush in it."""
    model = Obj()
    model.use((0.36, 0.46, 0.62), 0, 0.5)
    groove = [(1.15, 0.4), (1.15, 0.15), (1.4, 0.15), (1.4, 0.4)]
    model.turn([(0.42, 1.2), (0.8, 1.2), (0.8, 0.4), *groove, (1.8, 0.4), (1.8, 0), (0.42, 0), (0.42, 1.2)])
    model.use((0.85, 0.55, 0.2), 0, 0.5)
    model.turn([(0.24, 1.35), (0.6, 1.35), (0.6, 1.2), (0.42, 1.2), (0.42, 0), (0.24, 0), (0.24, 1.35)])
    model.save(path)


def hub(path: Path, height: float = 24, groove: float = 3, is_damaged: bool = False) -> None:
    """One solid, whose sizes can be changed. A damaged one lacks some faces, and has one turned over."""
    model = Obj()
    model.use((0.36, 0.46, 0.62), 0, 0.5)
    wall = [(16, height - (height - 8) * step / 4) for step in range(5)]
    model.turn(
        [(8, height), *wall, (23, 8), (23, groove), (28, groove), (28, 8), (36, 8), (36, 0), (8, 0), (8, height)]
    )
    if is_damaged:
        faces = [number for number, line in enumerate(model.lines) if line.startswith("f ")]
        for ring, side in [(2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (3, 5)]:
            model.lines[faces[ring * SIDES + side]] = ""
        turned = faces[9 * SIDES + 14]
        model.lines[turned] = "f " + " ".join(reversed(model.lines[turned].split()[1:]))
    model.save(path)


def bolt_ring(path: Path, bolts: int = 6) -> None:
    """A ring with holes of 9 on a circle of 64. Its faces run from the middle of one hole to that of the next."""
    model, step = Obj(), math.tau / bolts
    model.use((0.36, 0.46, 0.62), 0, 0.5)

    def arc(radius: float, start: float, end: float, hole: float | None = None) -> list[tuple[float, float]]:
        x, z = (0, 0) if hole is None else (32 * math.sin(hole), 32 * math.cos(hole))
        angles = (start + (end - start) * chord / 16 for chord in range(17))
        return [(x + radius * math.sin(angle), z + radius * math.cos(angle)) for angle in angles]

    for start, end in ((bolt * step, (bolt + 1) * step) for bolt in range(bolts)):
        holes = arc(4.5, end, end - math.pi, end), arc(4.5, start + math.pi, start, start)
        model.prism([arc(42, start, end), holes[0], arc(20, end, start), holes[1]], 6)
    model.save(path)


def cloud(path: Path, count: int) -> None:
    """Points at random on a ring."""
    chance, lines = random.Random(1), []
    for _ in range(count):
        around, across = chance.uniform(0, math.tau), chance.uniform(0, math.tau)
        radius = 1 + 0.42 * math.cos(across)
        lines.append(f"{radius * math.cos(around):.5f} {0.42 * math.sin(across):.5f} {radius * math.sin(around):.5f}\n")
    properties = "".join(f"property float {axis}\n" for axis in "xyz")
    path.write_text(f"ply\nformat ascii 1.0\nelement vertex {count}\n{properties}end_header\n" + "".join(lines))
