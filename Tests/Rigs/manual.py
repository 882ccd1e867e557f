"""Runs the manual's game frame by frame, from the manual's own blocks."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from browsers import run_in_browser
from tool import MANUAL, Tool


def run_page(name: str, tool: Tool, folder: Path) -> Iterator[str]:
    """Saves a page's blocks that start with a file's name, and runs its first shell block."""
    folder.mkdir(exist_ok=True)
    page = (MANUAL / name).read_text()
    for file, block in re.findall(r"^```\w+\n(?=(?://|<!--) (\S+\.\w+)\b)(.*?)^```$", page, re.M | re.S):
        (folder / file).write_text(block)
    command = re.findall(r"^```sh\n(.*?)^```$", page, re.M | re.S)[0]
    path = f"{tool.program.parent}:{os.environ['PATH']}"
    if warnings := subprocess.run(["bash", "-ec", command], cwd=folder, env={**os.environ, "PATH": path},
                                  capture_output=True, text=True).stderr:
        yield warnings


def check_manual(tool: Tool, folder: Path, records: bool) -> Iterator[str]:
    yield from run_page("Rigs.md", tool, folder)
    shutil.copy(Path(__file__).with_name("film.js"), folder)
    (folder / "game.html").write_text('<script src="film.js"></script>' + (folder / "game.html").read_text())
    run_in_browser(folder, "game.html", last="errors.txt")
    if errors := (folder / "errors.txt").read_text():
        yield errors
    frames = [Image.open(file) for file in sorted(folder.glob("frame-*.png"))]
    if len({frame.tobytes() for frame in frames}) < 50:
        yield "the game stands still"
    # The boss's bar is the only thing that can reach the edge of a wide window.
    if any(frame.width - (frame.getbbox() or (0, 0, 0, 0))[2] > 8 for frame in frames):
        yield "no bar follows the window's width"
    if records:
        record(frames, folder)


def record(frames: list[Image.Image], folder: Path) -> None:
    """Writes the README's picture. With one palette it is small, and that needs a background for the soft edges."""
    widest = max(frame.width for frame in frames)
    for index, frame in enumerate(frames):
        picture = Image.new("RGBA", (widest + 24, frame.height + 24), "#20242f")
        picture.paste("#465066", (0, 0, frame.width + 24, picture.height))
        picture.alpha_composite(frame, (12, 12))
        picture.save(folder / f"framed-{index}.png")
    colors = "split[all][each];[all]palettegen[palette];[each][palette]paletteuse=dither=none"
    words = ["-framerate", "20", "-i", "framed-%d.png", "-vf", colors, "-plays", "0", "-f", "apng"]
    subprocess.run(["ffmpeg", "-v", "error", "-y", *words, str(MANUAL / "rig.png")], cwd=folder, check=True)
