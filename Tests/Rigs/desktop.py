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
TESTS: dict[str, list[list[str]]] = {
    "love": [["luajit", "player_test.lua"], ["lua5.4", "player_test.lua"]],
    # Only this build of Godot has a script's warnings, and only its debugger prints them.
    "godot": [["godot3-server", "--path", ".", "--debug", "--fixed-fps", "60", "player_test.tscn"]],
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
        log = subprocess.run(
            ["timeout", "60", *command], cwd=folder, text=True, errors="replace",
            env={**os.environ, "XDG_DATA_HOME": str(folder), "LANG": "en_US.UTF-8"},
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
        lines = log.splitlines()
        if "done" not in lines:
            yield f"{command[0]} did not finish its tests:\n{log[-2000:]}"
        # The tests provoke the player's own messages.
        yield from (line for line in lines if re.match("failed|ERROR|WARNING", line) and "retrobar: " not in line)
