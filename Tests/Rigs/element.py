"""Checks <retro-bar> in Chromium and Firefox, as exported and through esbuild, and runs the manual's page."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from browsers import PATIENCE, run_in_browser, serve
from pictures import compare, over_grey
from tool import MANUAL, Tool

HERE: Path = Path(__file__).parent
# The rigs that element.js needs besides the manual's. It puts the last in the place of the one before.
EXPORTS: dict[str, list[str]] = {
    "upright.png": ["win95", "--direction=up", "--size=20x120", "--no-marquee"],
    "fixed.png": ["system7", "--zoom=2"],
    "pausing.png": ["classic", "--shimmer-sweep=0.1", "--shimmer-pause=0.5", "--no-marquee"],
    "before/live.png": ["rpg"],
    "after/live.png": ["rpg", "--color=teal"],
}
# Each browser, and the script that it runs.
RUNS: dict[str, str] = {"chromium": "bundle/element.js", "firefox": "element.js", "firefox-dense-calm": "element.js"}
# Without a GPU, Firefox darkens a bar by about half a level.
MOST_MEAN: float = 1.5


def check_element(tool: Tool, folder: Path) -> Iterator[str]:
    folder.mkdir()
    write_manual(tool, folder)
    for page, words in EXPORTS.items():
        (folder / page).parent.mkdir(exist_ok=True)
        tool.run("rig", *words, "-o", folder / page, may_warn=True)
    (folder / "newer.json").write_text('{ "rig": 3 }')
    shutil.copy(HERE / "element.js", folder)
    yield from run(folder, "esbuild", "element.js", "--bundle", "--minify", "--format=esm", "--outdir=bundle")
    for browser, script in RUNS.items():
        shutil.copytree(folder / "before", folder, dirs_exist_ok=True)
        (folder / "element.html").write_text(f'<!doctype html><script type="module" src="{script}"></script>')
        run_in_browser(folder, f"element.html?{browser}", last="report.json", browser=browser)
        yield from (f"{browser}: {fault}" for fault in read_report(tool, folder))
    # This lets Node import the exported files.
    (folder / "package.json").write_text('{ "type": "module" }')
    with serve(folder) as address:
        yield from run(folder, "node", HERE / "element.test.mjs", address, tool.program)
    yield from read_report(tool, folder)


def write_manual(tool: Tool, folder: Path) -> None:
    """Saves the page's named blocks, and runs its command."""
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```$", (MANUAL / "RigsOnTheWeb.md").read_text(), re.M | re.S):
        if language == "sh":
            path = f"{tool.program.parent}:{os.environ['PATH']}"
            subprocess.run(["bash", "-ec", block], cwd=folder, env={**os.environ, "PATH": path}, check=True)
        else:
            (folder / block.split()[1]).write_text(block)


def run(folder: Path, *words: str | Path) -> Iterator[str]:
    result = subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=PATIENCE)
    if result.returncode != 0:
        yield result.stdout + result.stderr


def read_report(tool: Tool, folder: Path) -> Iterator[str]:
    """A report has faults, and for each picture that was saved the words with which `render` must make the same."""
    report = json.loads((folder / "report.json").read_text())
    yield from report["faults"]
    for name, words in report["pictures"].items():
        shown = over_grey(folder / name)
        truth = tool.render(*words.split())
        if shown.shape != truth.shape:
            yield f"{words}: the size is {shown.shape[1::-1]}, and should be {truth.shape[1::-1]}"
        elif fault := compare(shown, truth, MOST_MEAN):
            yield f"{words}: {fault}"
