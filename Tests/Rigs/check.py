"""Plays rigs with each of the players, and compares what they show with `retrobar render`."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cases
import desktop
from c_player import check_c
from element import check_element
from engines import play
from job import Job
from manual import check_manual
from swift_player import check_swift
from tool import Cost, Tables, Tool, read_tables

# Each engine's `--for`, and the suffix of its tables.
FORMATS: dict[str, tuple[str, str]] = {
    "canvas": ("js", "json"), "firefox": ("js", "json"),
    "pixi": ("js", "json"), "phaser": ("js", "json"), "phaser-canvas": ("js", "json"),
    "love": ("love", "lua"), "godot": ("godot3", "gd"),
}
SMOOTH: list[str] = ["classic", "fighter", "ring", "hero"]
# Between them, these have every sort of item.
MIXED: list[str] = [*SMOOTH, "gauge", "rpg", "system7"]
# These are round or have a palette, but for `boost`, whose glow would take too much texture to stretch at 2×.
FIXED_LENGTH: list[str] = [
    "ring", "spinner", "gauge", "system7", "cooldown.json", "dial.json", "knob.json", "timer.json", "boost.json",
]
# At 2×, a little above what the exporter takes. The last two are without --recolor.
SCENE_BUDGET: Cost = Cost(pixels=2_500_000, quads=250, json_bytes=550_000)
CLASSIC_BUDGET: Cost = Cost(pixels=200_000, quads=80, json_bytes=200_000)
THEMES_BUDGET: Cost = Cost(pixels=5_100_000, quads=500, json_bytes=1_050_000)
# A canvas that is larger than a texture can be is drawn in software.
TALLEST_JOB: int = 6000
# Without a GPU, Firefox rounds each blend down, so every translucent quad darkens a pixel by about half a level.
SOFTWARE_SLACK: float = 0.5
# It must stay text in three languages.
ODD_NAME: str = "a\"b\\c]] end --é\u202e😀"


def check_engine(engine: str, tool: Tool, folder: Path, bundles: Path | None) -> Iterator[str]:
    language, suffix = FORMATS[engine]
    for source in filter(None, [Path(__file__).parent, bundles, export_mixed(tool, language)]):
        shutil.copytree(source, folder, dirs_exist_ok=True)
    tool.run("rig", "win95", "--name", ODD_NAME, "--for", language, "-o", folder / "odd @2x.png")
    is_canvas = engine in ("canvas", "firefox", "phaser-canvas")
    job = Job(snaps=is_canvas, slack=SOFTWARE_SLACK * (engine == "firefox"))
    cases.add_stored_rig(job, tool, folder)
    if engine in desktop.TESTS:
        desktop.add_script(job, folder)
        yield from desktop.run_tests(engine, folder)
    job.add("rig", "odd @2x")
    job.show("an odd name", [("bar", ODD_NAME)], tool.render("win95", "--value=0"))
    job.add("bundle" if language == "js" else "rig", "mixed")
    for name, tables in mixed_tables(tool).items():
        cases.add_states(job, tool, name, tables, name)
    cases.add_calls_of_format_2(job, mixed_tables(tool), only_logs=engine == "godot")
    cases.add_counter(job, tool)
    cases.add_changes_while_paused(job, tool)
    cases.add_odd_numbers(job)
    cases.add_missing_glyphs(job, tool)
    cases.add_refusals(job, folder / f"stored.{suffix}", only_logs=engine == "godot")
    outcome = play(job, engine, folder)
    (folder / "screenshot.png").rename(folder / "states.png")
    yield from outcome.faults
    if engine == "godot":
        yield from (f"it did not log {words!r}" for _, words in cases.REFUSALS if words not in outcome.log)
    for words in cases.WARNINGS:
        if (count := outcome.log.count(words)) != 1:
            yield f"it logged {words!r} {count} times"
    outcome = play(cases.crowd("mixed", SMOOTH), engine, folder)
    yield from outcome.faults
    if outcome.draw_calls not in ("", "1"):
        yield f"it drew 200 bars in {outcome.draw_calls} calls"


def export_mixed(tool: Tool, language: str) -> Path:
    """Returns a folder that has the rig of the mixed themes, and the player."""
    folder = tool.folder / language
    if not folder.exists():
        folder.mkdir()
        # It warns of the bars that it cannot resize or recolour.
        tool.run("rig", *MIXED, "--fps", 10, "--recolor", "--for", language, "-o", folder / "mixed.png", may_warn=True)
    return folder


def mixed_tables(tool: Tool) -> dict[str, Tables]:
    return read_tables(export_mixed(tool, "js") / "mixed.json")


def check_scenes(tool: Tool, folder: Path) -> Iterator[str]:
    """Every theme and every recipe at 2×, beside its budget and on Chromium's GPU canvas."""
    shutil.copytree(Path(__file__).parent, folder)
    tool.run("rig", "win95", "--for", "js", "-o", folder / "player.png")
    themes = tool.run("themes").split()
    costs: dict[str, Cost] = {}
    job = Job(snaps=True)
    for index, scene in enumerate(themes + tool.recipes):
        page = folder / f"{index}.png"
        costs[scene] = tool.export(scene, page)
        yield from costs[scene].excess(scene, CLASSIC_BUDGET if scene == "classic" else SCENE_BUDGET)
        # A bar that cannot be resized is mostly sampled, and takes long to recolour. `ring` stands for those in MIXED.
        if scene not in FIXED_LENGTH:
            if reason := read_tables(page.with_suffix(".json"))["bar"].get("fixed"):
                yield f"{scene} cannot be resized: {reason}"
            yield from tool.export(scene, page, "--recolor").excess(f"{scene} --recolor", SCENE_BUDGET)
            if scene in themes and (reason := read_tables(page.with_suffix(".json"))["bar"].get("uncolored")):
                yield f"{scene} cannot be recoloured: {reason}"
        job.add("rig", index)
        cases.add_states(job, tool, "bar", read_tables(page.with_suffix(".json"))["bar"], scene, "--scale=2")
        if job.bottom > TALLEST_JOB:
            yield from play(job, "canvas", folder).faults
            (folder / "screenshot.png").rename(folder / f"screenshot-{index}.png")
            job = Job(snaps=True)
    if job.lines:
        yield from play(job, "canvas", folder).faults
    total = Cost(*map(sum, zip(*(costs[theme] for theme in themes))))
    print(f"all themes: {total}")
    yield from total.excess("all themes", THEMES_BUDGET)


def check_player() -> Iterator[str]:
    """The JavaScript player with no engine."""
    result = subprocess.run(["node", Path(__file__).with_name("player.test.mjs")], capture_output=True, text=True)
    if result.returncode != 0:
        yield result.stdout + result.stderr


def check_part(part: str, tool: Tool, folder: Path, options: argparse.Namespace) -> Iterator[str]:
    if part == "node":
        return check_player()
    if part == "scenes":
        return check_scenes(tool, folder)
    if part == "c":
        return check_c(tool, folder)
    if part == "element":
        return check_element(tool, folder)
    if part == "swift":
        return check_swift(tool, folder, export_mixed(tool, "swift"), mixed_tables(tool), ODD_NAME)
    if part == "manual":
        return check_manual(tool, folder, options.record)
    return check_engine(part, tool, folder, options.bundles)


def main() -> None:
    parser = argparse.ArgumentParser(prog=".ci/check-rigs", description=__doc__)
    parser.add_argument("tool", type=Path)
    others = ["node", "c", "element", "swift", "scenes", "manual"]
    parser.add_argument("--only", choices=[*FORMATS, *others], action="append")
    parser.add_argument("--bundles", type=Path, help="also play PixiJS 8 and Phaser 3, from this folder's pixi.js "
                        "(a script) and phaser.js (a module that exports it as P)")
    parser.add_argument("--keep", type=Path, help="work in this new folder, which keeps the rigs and the screenshots")
    parser.add_argument("--record", action="store_true", help="write the README's picture anew, with ffmpeg")
    options = parser.parse_args()
    bundled = ["pixi", "phaser", "phaser-canvas"] if options.bundles else []
    parts = options.only or ["canvas", "firefox", "love", "godot", *others, *bundled]
    with tempfile.TemporaryDirectory() as temporary, ThreadPoolExecutor() as pool:
        work = (options.keep or Path(temporary)).absolute()

        def check_parts(lane: list[str]) -> int:
            tool = Tool(options.tool, work / f"documents for {lane[0]}")
            count = 0
            for part in lane:
                faults = list(check_part(part, tool, work / part, options))
                print("\n".join(f"{part}: {fault}" for fault in faults or ["passed"]), flush=True)
                count += len(faults)
            return count

        # Two lanes that take about as long as each other.
        lanes = [[part for part in parts if (part in ("scenes", "c", "swift")) == side] for side in (True, False)]
        fault_count = sum(pool.map(check_parts, filter(None, lanes)))
    if fault_count:
        sys.exit(f"{fault_count} checks of rigs failed.")


if __name__ == "__main__":
    main()
