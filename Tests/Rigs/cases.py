"""What every player must do."""

import re
import shutil
from pathlib import Path
from typing import Any, NamedTuple

import numpy

from job import Job, Line
from pictures import Pixels, compare
from tool import ROOT, Tables, Tool, read_tables

FIXTURES: Path = ROOT / "Fixtures/rigs"
# Calls on a bar of the theme `rpg`, and words of their errors.
REFUSALS: list[tuple[Line, str]] = [
    (("label", "count", "7"), "unknown label 'count'"),
    (("set", 1, 0, "linear", "mana"), "unknown value 'mana'"),
    (("set", 1, 0, "bouncy"), "unknown curve 'bouncy'"),
    (("set", "nan", 0, "linear", "stamina"), "unknown value 'stamina'"),
    (("bar", "hp"), "unknown bar 'hp'"),
    (("rig", "newer"), "has format 3"),
    (("rig", "lacking"), "page 'lost.png'"),
]
# What `add_odd_numbers` and `add_missing_glyphs` must log, once each.
WARNINGS: list[str] = [
    "a value that is not a number", "a duration that is not a finite number", "a time step that is not a finite number",
    "no glyph for 'x'", "no glyph for '%'", "no glyph for ' '",
]


class Pose(NamedTuple):
    """One picture of a bar. Its time is the start of a phase, in case the rig has sampled its motion."""

    # None for the marquee.
    value: float | None
    time: float
    # As a multiple of the length that it was exported with. A bar that cannot be resized or recoloured ignores these.
    stretch: float = 1
    color: str | None = None
    is_off_the_grid: bool = False


POSES: list[Pose] = [
    Pose(0, 0), Pose(0.013, 0.2), Pose(0.17, 0.4, color="#e01030"), Pose(0.617, 1, is_off_the_grid=True),
    Pose(0.93, 1.6, stretch=0.61, color="#f5f0a0"), Pose(1, 2, stretch=1.13),
    Pose(0.41, 0.6, stretch=1.73, color="#12805c", is_off_the_grid=True), Pose(0.5, 0.8, stretch=0),
    Pose(None, 0.4, is_off_the_grid=True), Pose(None, 1.2, stretch=1.37, color="#7a2be2"),
]


def add_states(job: Job, tool: Tool, name: str, tables: Tables, *scene: object) -> None:
    """The bar in both modes, at other lengths and in other colours."""
    for index, pose in enumerate(POSES):
        time = round(pose.time + 2e-6, 6)
        bar: list[Line] = [("bar", name), ("set", pose.value or 0, 0, "linear")]
        bar += [("marquee", int(pose.value is None)), ("advance", time)]
        words = [*scene, "--indeterminate" if pose.value is None else f"--value={pose.value}", f"--time={time}"]
        for key, rule in tables["values"].items():
            if (setting := named_setting(rule, pose, index)) is not None:
                bar.append(("state", key, setting) if isinstance(setting, str) else ("set", setting, 0, "linear", key))
                words.append(f"--set={key}={setting}")
        is_shorter = False
        if "lengths" in tables and pose.stretch != 1:
            size = resized(tables, pose.stretch)
            is_shorter = size < tables["size"]
            bar.append(("resize", size[tables.get("vertical", False)]))
            words.append("--size={:g}x{:g}".format(*(pixels / tables["scale"] for pixels in size)))
        if tables.get("recolors") and pose.color:
            bar.append(("color", pose.color))
            words.append(f"--color={pose.color}")
        job.show(" ".join(map(str, words)), bar, tool.render(*words), enlarged=pose.is_off_the_grid,
                 most_mean=2 if is_shorter else 1)


def named_setting(rule: float | dict[str, Any], pose: Pose, index: int) -> float | str | None:
    """What to set a named value to, or None if it cannot be set above the main one."""
    keys = rule if isinstance(rule, dict) else {}
    if "sum" in keys or keys.get("lags") == "rises":
        return None
    if "states" in keys:
        return str(keys["states"][index % len(keys["states"])])
    # A rig moves by whole pixels, so an effect is compared at the quarters, where the themes' shakes have their stops.
    if "lasts" in keys:
        return index % 5 / 4
    return round(min((pose.value or 0) + 0.21, 1), 6)


def resized(tables: Tables, stretch: float) -> list[int]:
    size: list[int] = list(tables["size"])
    axis = int(tables.get("vertical", False))
    zoom = tables.get("zoom", 1)
    size[axis] = max(round(size[axis] * stretch / zoom) * zoom, tables["lengths"][0])
    return size


def add_calls_of_format_2(job: Job, tables: dict[str, Tables], only_logs: bool) -> None:
    """What no picture shows, on the themes `hero`, `ring` and `system7`."""
    def add_refusal(bar: str, line: Line, reason: str) -> None:
        job.add("bar", bar)
        job.add(*line, answer=lambda text: ("see the log" if only_logs else reason) in text)

    def add_numbers(line: Line, *numbers: float) -> None:
        job.add(*line, answer=lambda text: [float(word) for word in re.findall(r"[-\d.]+", text)] == list(numbers))

    least, most = tables["hero"]["lengths"]
    height = tables["hero"]["size"][1]
    job.add("bar", "hero")
    add_numbers(("resize", 0), least, height)
    add_numbers(("resize", "inf"), most, height)
    add_numbers(("resize", 413.6), 414, height)
    job.add("set", 0.25, 0, "linear")
    # The theme's margin is 16, 4, 3 and 4, and its track is inset by 3.
    add_numbers(("where", "track"), 7, 19, 400, 15)
    add_numbers(("where", "health"), 7, 19, 100, 15)
    job.add("trigger", "hit")
    job.add("follow", 0.5, "shield")
    job.add("advance", 0.12)
    add_step(job, "get\thit", "0.5")
    add_step(job, "get\tshielded", "0.49")
    add_refusal("ring", ("resize", 200), tables["ring"]["fixed"])
    add_refusal("system7", ("color", "#e01030"), tables["system7"]["uncolored"])


def add_stored_rig(job: Job, tool: Tool, folder: Path) -> None:
    """The rig among the fixtures, and the table of steps that the live bar made."""
    for file in FIXTURES.glob("stored*"):
        shutil.copy(file, folder / file.name.replace(".rig", ".json"))
    job.add("rig", "stored")
    add_states(job, tool, "sample", read_tables(FIXTURES / "stored.rig")["sample"], FIXTURES / "sample.json")
    for line in (FIXTURES / "steps.txt").read_text().splitlines():
        if not line.startswith("#"):
            add_step(job, *line.split("\t= "))


def add_step(job: Job, command: str, expected: str | None = None) -> None:
    job.add(command, answer=lambda text: abs(float(text or "nan") - float(expected)) < 5e-4 if expected else text == "")


def add_counter(job: Job, tool: Tool) -> None:
    """A level-up on the theme `rpg`. It leaves that bar as the present one."""
    (tool.folder / "levelled.json").write_text('{ "version": 1, "theme": "rpg", "range": [0, 140] }')
    bar: list[Line] = [("bar", "rpg"), ("set", 73 / 140, 0, "linear"), ("label", "counter", "73/140")]
    job.show("a host's text", bar, tool.render("levelled.json", "--value=73/140"), enlarged=True, faded=True)
    job.show("its own text again", [*bar, ("label", "counter")], tool.render("rpg", "--value=73/140"))
    for line in bar:
        job.add(*line)
    job.add("idle", answer=lambda text: text == "0")


def add_odd_numbers(job: Job) -> None:
    """What a game's arithmetic can produce. Two bars of one rig do the same, and must not log twice."""
    steps = """
        bar rpg; set 0.5 0 linear; set 1 2 linear; advance 1; get = 0.75
        advance -0.004; advance -1; advance nan; advance inf; advance -inf; get = 0.75
        set nan 0 linear; follow nan; get = 0.75; advance 0.5; get = 0.875
        set 0.1 -0.004 linear; get = 0.1; set 0.2 nan linear; get = 0.2; set 0.3 inf linear; get = 0.3
        set inf 0 linear; get = 1; follow nan; set -inf 0 linear; get = 0; follow nan; follow inf; advance 1; get = 1
    """
    for step in re.split(r"[;\n]", 2 * steps):
        if step.strip():
            add_step(job, *step.strip().replace(" = ", "=").replace(" ", "\t").split("="))


def add_missing_glyphs(job: Job, tool: Tool) -> None:
    """On the theme `rpg`, whose counter is white and has only the digits and a slash."""
    def bar(text: str) -> list[Line]:
        return [("bar", "rpg"), ("set", 0.5, 0, "linear"), ("label", "counter", text)]

    def truth(text: str) -> Pixels:
        file = tool.folder / f"counter {text}.json"
        file.write_text(f'{{ "version": 1, "theme": "rpg", "overrides": {{ "counter": {{ "text": "{text}" }} }} }}')
        return tool.render(file, "--value=0.5")

    def white(picture: Pixels) -> Pixels:
        return numpy.asarray(picture.min(axis=2) > 240, dtype=numpy.int16)

    job.show("a missing space", bar("7 3"), truth("7 3"))
    block = numpy.max([white(truth(f"7{digit}3")) for digit in range(10)], axis=0)

    def add_stand_in(text: str) -> None:
        place = job.draw(bar(text), block.shape[1], block.shape[0])
        job.pictures.append((text, lambda shot: None if (white(shot[place]) == block).all() else "no stand-in"))

    for text in ["7x3", "7%3", "7x3"]:
        add_stand_in(text)


def add_changes_while_paused(job: Job, tool: Tool) -> None:
    """Each bar is drawn once, and then changed with no `advance` after it."""
    def add(change: Line, truth: Pixels) -> None:
        place = job.draw([("bar", "rpg"), ("set", 73 / 140, 0, "linear")], truth.shape[1], truth.shape[0])
        job.add("frame")
        job.add(*change)
        job.pictures.append((f"{change[0]} while paused", lambda shot: compare(shot[place], truth)))

    add(("set", 1, 0, "linear"), tool.render("rpg", "--value=1"))
    add(("marquee", 1), tool.render("rpg", "--indeterminate", "--value=73/140"))
    add(("label", "counter", "73/140"), tool.render("levelled.json", "--value=73/140"))


def add_refusals(job: Job, stored: Path, only_logs: bool) -> None:
    def add(line: Line, message: str) -> None:
        job.add(*line, answer=lambda text: message in text)

    stored.with_stem("newer").write_text(re.sub(r'("rig"\]?[:=])1', r"\g<1>3", stored.read_text()))
    stored.with_stem("lacking").write_text(stored.read_text().replace("stored-1.png", "lost.png"))
    for line, message in REFUSALS:
        add(line, "see the log" if only_logs else message)


def crowd(rig: str, names: list[str]) -> Job:
    job = Job()
    job.add("rig", rig)
    for index in range(200):
        job.draw([("bar", names[index % len(names)]), ("set", index / 200, 0, "linear")], 160, 32, scale=0.5)
    return job
