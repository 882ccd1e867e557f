"""What only the players for LÖVE and Godot need: the Swift player's script as a job, and their own tests."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy

from job import Job, Line
from tool import ROOT

FORMAT_2: Path = ROOT / "Fixtures/rigs/format-2"
# Only this build of Godot has a script's warnings, and only its debugger prints them. It is an editor too.
GODOT: list[str] = ["godot3-server", "--path", "."]
GAME: list[str] = [*GODOT, "--debug", "--fixed-fps", "60"]
TESTS: dict[str, list[list[str]]] = {
    "love": [["luajit", "player_test.lua"], ["lua5.4", "player_test.lua"]],
    "godot": [[*GAME, "player_test.tscn"], [*GAME, "node_test.tscn"]],
}


def add_script(job: Job, folder: Path) -> None:
    """The calls that the Swift player was given, and the quads that it made."""
    for file in FORMAT_2.glob("hud*"):
        shutil.copy(file, folder)
    job.add("rig", "hud")
    for name, *words in json.loads((FORMAT_2 / "script.txt").read_text()):
        if name == "quads":
            add_quads(job, words[0])
        else:
            job.add(*line_of(name, words), answer=lambda text: re.fullmatch(r"(\d+ \d+)?", text) is not None)


def line_of(name: str, words: list[Any]) -> Line:
    if name == "indeterminate":
        return "marquee", int(words[0])
    if name == "color":
        return name, *(words[0] or [])
    return name, *(word for word in words if word is not None)


def add_quads(job: Job, quads: list[list[float]]) -> None:
    def is_right(text: str) -> bool:
        wanted = numpy.ravel(quads)
        found = [float(word) for word in re.findall(r"-?\d\S*", text)]
        return len(found) == len(wanted) and bool(numpy.allclose(found, wanted, rtol=0, atol=0.01))

    job.add("quads", answer=is_right)


def run_tests(engine: str, folder: Path) -> Iterator[str]:
    """The folder has the player, the tests and the stored rig's pages."""
    for command in TESTS[engine]:
        yield from run_test(command, folder)
    if engine == "godot":
        # Godot 3.2's editor can fail to load a file that it is making a thumbnail of. It skips a hidden folder.
        project = folder / "editor"
        shutil.copytree(folder, project / ".hidden", ignore=shutil.ignore_patterns("project.godot", ".home"))
        (project / "project.godot").write_text("config_version=4\n")
        yield from run_test([*GODOT, "--editor", ".hidden/node_test.tscn"], project)


def run_test(command: list[str], folder: Path) -> Iterator[str]:
    homes = {f"XDG_{kind}_HOME": str(folder / ".home") for kind in ("DATA", "CONFIG", "CACHE")}
    log = subprocess.run(
        ["timeout", "60", *command], cwd=folder, text=True, errors="replace",
        env={**os.environ, **homes, "LANG": "en_US.UTF-8"},
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
    lines = log.splitlines()
    if "done" not in lines:
        yield f"{' '.join(command)} did not finish its tests:\n{log[-2000:]}"
    # The tests provoke the player's own messages.
    yield from (line for line in lines if re.match("failed|SCRIPT|ERROR|WARNING", line) and "retrobar: " not in line)
