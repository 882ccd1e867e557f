"""What every player must do."""

import re
import shutil
from pathlib import Path
from typing import Any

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


def add_states(job: Job, tool: Tool, name: str, tables: Tables, *scene: object) -> None:
    """The bar in both modes, at the starts of its phases."""
    for index, value in enumerate([0, 0.013, 0.17, 0.617, 0.93, 1, None, None]):
        starts = phase_starts(tables["draw"], is_marquee=value is None)
        time = round(starts[len(starts) * (1 + 3 * index % 7) // 9] + 2e-6, 6)
        named = {key: min((value or 0) + 0.21, 1) for key, kind in tables["values"].items() if can_lead(kind)}
        bar: list[Line] = [("bar", name), ("set", value or 0, 0, "linear")]
        bar += [("marquee", int(value is None)), ("advance", time)]
        bar += [("set", number, 0, "linear", key) for key, number in named.items()]
        words = [*scene, "--indeterminate" if value is None else f"--value={value}", f"--time={time}"]
        words += [f"--set={key}={number}" for key, number in named.items()]
        job.show(" ".join(map(str, words)), bar, tool.render(*words), enlarged=index in (3, 6))


def can_lead(definition: float | dict[str, Any]) -> bool:
    """Whether a named value can be set above the main one."""
    return not isinstance(definition, dict) or definition.get("lags") != "rises"


def phase_starts(items: list[Any], is_marquee: bool) -> list[float]:
    """Those of the mode's longest loop."""
    def loops(item: Any) -> list[tuple[float, list[float]]]:
        if isinstance(item, list):
            return [loop for part in item for loop in loops(part)]
        if not isinstance(item, dict):
            return []
        if item.get("by") == "indeterminate":
            return loops(item["steps"][is_marquee])
        return ([(item["period"], item["at"])] if "period" in item else []) + loops([item.get("steps"), item.get("of")])

    return max(loops(items), default=(0.0, [0.0]))[1]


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
