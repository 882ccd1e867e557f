"""The player for Swift apps: run on Linux, and compiled for an iPhone and for a microcontroller."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import cases
import desktop
from engines import play
from job import UnscaledJob
from manual import run_page
from pictures import compare, over_grey
from tool import Tables, Tool

STRICT: list[str] = ["swiftc", "-swift-version", "6", "-warnings-as-errors"]
EMBEDDED: list[str] = ["-enable-experimental-feature", "Embedded", "-wmo", "-parse-as-library", "-c", "-o", "rig.o"]


def check_swift(tool: Tool, folder: Path, export: Path, mixed: dict[str, Tables], odd_name: str) -> Iterator[str]:
    """`export` has the rig `mixed` and the player."""
    shutil.copytree(export, folder)
    tool.run("rig", "win95", "--name", odd_name, "--for", "swift", "-o", folder / "odd @2x.png")
    odd = (folder / "odd @2x.swift").read_text()
    (folder / "newer.swift").write_text(odd.replace("odd2xRig", "newerRig").replace("format: 2", "format: 3"))
    job = UnscaledJob()
    desktop.add_script(job, folder)
    job.add("rig", "odd @2x")
    job.show("an odd name", [("bar", odd_name)], tool.render("win95", "--value=0"))
    job.add("rig", "mixed")
    for name, tables in mixed.items():
        cases.add_states(job, tool, name, tables, name)
    cases.add_calls_of_format_2(job, mixed, only_logs=False)
    cases.add_counter(job, tool)
    cases.add_odd_numbers(job)
    cases.add_missing_glyphs(job, tool)
    job.add("arrivals", answer=lambda text: text == "false@0.5 true@1.5 true@3.5")
    job.add("short", answer=lambda text: "the buffer has 99 bytes" in text)
    job.add("label", "count", "7", answer=lambda text: "unknown label 'count'; there is: counter" in text)
    job.add("rig", "newer")
    job.add("bar", "bar", answer=lambda text: "has format 3" in text)
    sources = [Path(__file__).with_name("play.swift"), *folder.glob("*.swift")]
    subprocess.run([*STRICT, "-wmo", "-parse-as-library", *sources, "-o", folder / "play"], check=True)
    outcome = play(job, "swift", folder)
    yield from outcome.faults
    yield from (f"it did not log {words!r}" for words in cases.WARNINGS if words not in outcome.log)
    yield from check_page(tool, folder / "manual")


def check_page(tool: Tool, folder: Path) -> Iterator[str]:
    yield from run_page("RigsInSwift.md", tool, folder)
    truth = tool.render("hero", "--size=400x40", "--value=0.75", "--set=status=poisoned", "--time=2")
    if fault := compare(over_grey(folder / "hero.ppm"), truth):
        yield f"the manual's picture: {fault}"
    rig = ["hud.swift", "RetroBarRig.swift"]
    for target in ["arm64-apple-ios18", "armv7em-none-none-eabi"]:
        subprocess.run([*STRICT, *EMBEDDED, "-target", target, *rig], cwd=folder, check=True)
    # New Xcode projects have this setting.
    subprocess.run([*STRICT, "-typecheck", "-default-isolation", "MainActor", *rig], cwd=folder, check=True)
