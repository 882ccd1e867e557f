"""Runs the engines, each with its script from this folder."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from browsers import PATIENCE, run_in_browser
from job import Job
from pictures import over_grey

BROWSERS: dict[str, str] = {"canvas": "chromium-gpu", "phaser-canvas": "chromium-gpu", "firefox": "firefox"}
COMMANDS: dict[str, list[str]] = {
    "love": ["love", "."],
    "godot": ["godot3-runner", "--path", ".", "--audio-driver", "Dummy", "-s", "play.gd"],
    "swift": ["./play"],
}


@dataclass
class Outcome:
    faults: list[str]
    log: str
    # Empty if the engine cannot count them.
    draw_calls: str


def play(job: Job, engine: str, folder: Path) -> Outcome:
    (folder / "job.txt").write_text(job.text())
    (folder / "answers.txt").unlink(missing_ok=True)
    log = ""
    if engine in COMMANDS:
        log = subprocess.run(
            ["xvfb-run", "-a", "timeout", str(PATIENCE), *COMMANDS[engine]], cwd=folder, text=True, errors="replace",
            env={**os.environ, "XDG_DATA_HOME": str(folder)}, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
    else:
        (folder / "play.html").write_text('<script type="module" src="play.js"></script>')
        browser = BROWSERS.get(engine, "chromium")
        run_in_browser(folder, f"play.html?engine={engine}", last="answers.txt", browser=browser)
        log = (folder / "log.txt").read_text()
    if not (folder / "answers.txt").exists() or "SCRIPT ERROR" in log:
        sys.exit(f"{log}\n{engine} did not play its job.")
    _, *answers, draw_calls = (folder / "answers.txt").read_text().split("\n")
    if len(answers) != len(job.lines):
        sys.exit("\n".join(answers[-12:]) + f"\n{engine} gave {len(answers)} answers to {len(job.lines)} lines.")
    return Outcome(list(job.faults(answers, over_grey(folder / "screenshot.png"))), log, draw_calls)
