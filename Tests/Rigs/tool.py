"""The `retrobar` under test, and the scenes that it is given."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pictures import Pixels, over_grey

ROOT: Path = Path(__file__).resolve().parents[2]
MANUAL: Path = ROOT / "Sources/RetroProgressBar/RetroProgressBar.docc"
# One bar of a rig's JSON.
Tables = dict[str, Any]


class Cost(NamedTuple):
    pixels: int
    quads: int
    json_bytes: int

    def __str__(self) -> str:
        return f"{self.pixels} pixels, {self.quads} quads, {self.json_bytes} bytes of JSON"

    def excess(self, name: str, budget: "Cost") -> Iterator[str]:
        if any(own > most for own, most in zip(self, budget)):
            yield f"{name} takes {self}, and its budget is {budget}"


class Tool:
    """It works in a folder that has the cookbook's documents and their art."""

    def __init__(self, program: Path, folder: Path) -> None:
        self.program: Path = program.absolute()
        self.folder: Path = folder
        self.recipes: list[str] = []
        self.frames: dict[tuple[object, ...], Pixels] = {}
        shutil.copytree(ROOT / "Fixtures/art", folder)
        cookbook = (MANUAL / "Cookbook/Cookbook.md").read_text()
        for name, document in re.findall(r"^```json\n// (\S+)\n(.*?)^```$", cookbook, re.M | re.S):
            (folder / name).write_text(document)
            self.recipes.append(name)

    def run(self, *words: object, may_warn: bool = False) -> str:
        command = [str(word) for word in (self.program, *words)]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        if result.returncode != 0 or result.stderr and not may_warn:
            sys.exit(f"{' '.join(command)}\n{result.stderr}")
        return result.stdout

    def render(self, *words: object) -> Pixels:
        if words not in self.frames:
            # The stored rig's scene has followers that no layer shows.
            self.run("render", *words, "--compression=fast", "-o", "rendered.png", may_warn=True)
            self.frames[words] = over_grey(self.folder / "rendered.png")
        return self.frames[words]

    def export(self, scene: str, page: Path, *options: str) -> Cost:
        """Writes a rig of one scene at 2×. It warns if the bar cannot be resized or recoloured."""
        summary = self.run("rig", scene, "--name", "bar", "--scale", 2, *options, "-o", page, may_warn=True)
        pixels, quads = (int(count) for count in re.findall(r"(\d+) (?:pixels|quads)", summary))
        cost = Cost(pixels, quads, page.with_suffix(".json").stat().st_size)
        print(f"{' '.join([scene, *options])}: {cost}", flush=True)
        return cost


def read_tables(file: Path) -> dict[str, Tables]:
    bars: dict[str, Tables] = json.loads(file.read_text())["bars"]
    return bars
