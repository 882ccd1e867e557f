"""Plays rigs in Chromium, Firefox, LÖVE and Godot 3, and compares what they show with `retrobar render`."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cases
import desktop
from engines import play
from job import Job
from manual import check_manual
from tool import Cost, Tables, Tool, read_tables

# Each engine's `--for`, and the suffix of its tables.
FORMATS: dict[str, tuple[str, str]] = {
    "canvas": ("js", "json"), "firefox": ("js", "json"),
    "pixi": ("js", "json"), "phaser": ("js", "json"), "phaser-canvas": ("js", "json"),
    "love": ("love", "lua"), "godot": ("godot", "gd"),
}
SMOOTH: list[str] = ["classic", "fighter", "ring", "hero"]
# Between them, these have every sort of item.
MIXED: list[str] = [*SMOOTH, "rpg", "system7"]
# At 2×: any one scene with --recolor, `classic` as it is, and all the themes as they are together.
SCENE_BUDGET: Cost = Cost(pixels=2_500_000, quads=200, json_bytes=600_000)
CLASSIC_BUDGET: Cost = Cost(pixels=400_000, quads=200, json_bytes=600_000)
THEMES_BUDGET: Cost = Cost(pixels=4_000_000, quads=2000, json_bytes=600_000)
# It must stay text in three languages.
ODD_NAME: str = "a\"b\\c]] end --é\u202e😀"


def check_engine(engine: str, tool: Tool, folder: Path, bundles: Path | None) -> Iterator[str]:
    language, suffix = FORMATS[engine]
    for source in filter(None, [Path(__file__).parent, bundles]):
        shutil.copytree(source, folder, dirs_exist_ok=True)
    export_mixed(tool, language, folder)
    tool.run("rig", "win95", "--name", ODD_NAME, "--for", language, "-o", folder / "odd @2x.png")
    job = Job(snaps=engine in ("canvas", "firefox", "phaser-canvas"))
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


def export_mixed(tool: Tool, language: str, folder: Path) -> None:
    # It warns of the bars that it cannot resize or recolour.
    tool.run("rig", *MIXED, "--fps", 10, "--recolor", "--for", language, "-o", folder / "mixed.png", may_warn=True)


def mixed_tables(tool: Tool) -> dict[str, Tables]:
    file = tool.folder / "mixed.json"
    if not file.exists():
        export_mixed(tool, "json", tool.folder)
    return read_tables(file)


def check_scenes(tool: Tool, folder: Path) -> Iterator[str]:
    """Every theme and every recipe at 2×, on a canvas."""
    shutil.copytree(Path(__file__).parent, folder)
    tool.run("rig", "win95", "--for", "js", "-o", folder / "player.png")
    job = Job(snaps=True)
    for index, scene in enumerate(tool.run("themes").split() + tool.recipes):
        if tool.export(scene, folder / f"{index}.png", "--recolor").exceeds(SCENE_BUDGET):
            yield f"the rig of {scene} is larger than {SCENE_BUDGET}"
        job.add("rig", index)
        cases.add_states(job, tool, "bar", read_tables(folder / f"{index}.json")["bar"], scene, "--scale=2")
    yield from play(job, "software", folder).faults


def check_sizes(tool: Tool) -> Iterator[str]:
    costs = {theme: tool.export(theme, tool.folder / "sized.png") for theme in tool.run("themes").split()}
    total = Cost(*map(sum, zip(*costs.values())))
    print(f"all themes: {total}")
    for name, cost, budget in [("classic", costs["classic"], CLASSIC_BUDGET), ("all themes", total, THEMES_BUDGET)]:
        if cost.exceeds(budget):
            yield f"{name}: {cost} is more than {budget}"


def check_player() -> Iterator[str]:
    """The JavaScript player with no engine."""
    result = subprocess.run(["node", Path(__file__).with_name("player.test.mjs")], capture_output=True, text=True)
    if result.returncode != 0:
        yield result.stdout + result.stderr


def main() -> None:
    parser = argparse.ArgumentParser(prog=".ci/check-rigs", description=__doc__)
    parser.add_argument("tool", type=Path)
    parser.add_argument("--only", choices=["node", *FORMATS, "scenes", "sizes", "manual"], action="append")
    parser.add_argument("--bundles", type=Path, help="also play PixiJS 8 and Phaser 3, from this folder's pixi.js "
                        "(a script) and phaser.js (a module that exports it as P)")
    parser.add_argument("--keep", type=Path, help="work in this new folder, which keeps the rigs and the screenshots")
    parser.add_argument("--record", action="store_true", help="write the README's picture anew, with ffmpeg")
    options = parser.parse_args()
    bundled = ["pixi", "phaser", "phaser-canvas"] if options.bundles else []
    parts = options.only or ["node", "canvas", "firefox", "love", "godot", "scenes", "sizes", "manual", *bundled]
    fault_count = 0
    with tempfile.TemporaryDirectory() as temporary:
        work = (options.keep or Path(temporary)).absolute()
        tool = Tool(options.tool, work / "documents")
        for part in parts:
            if part == "node":
                faults = list(check_player())
            elif part == "scenes":
                faults = list(check_scenes(tool, work / part))
            elif part == "sizes":
                faults = list(check_sizes(tool))
            elif part == "manual":
                faults = list(check_manual(tool, work / part, options.record))
            else:
                faults = list(check_engine(part, tool, work / part, options.bundles))
            print(*(f"{part}: {fault}" for fault in faults or ["passed"]), sep="\n", flush=True)
            fault_count += len(faults)
    if fault_count:
        sys.exit(f"{fault_count} checks of rigs failed.")


if __name__ == "__main__":
    main()
