"""What an engine's script is asked to do. Lines are words between tabs, and it writes one answer for each:

    size W H                      the screenshot's size      label NAME [TEXT]
    rig NAME                      loads one                  get [NAME]            answers a value
    bar NAME                      makes a new one            idle                  answers what a still frame allocates
    set V SECONDS CURVE [NAME]                               draw X Y SCALE ALPHA  keeps the bar for the screenshot
    follow V [NAME], advance SECONDS, marquee 0|1            frame                 lets Godot draw, while paused
    state NAME STATE, trigger NAME                           resize PIXELS         answers "WIDTH HEIGHT"
    color [#RRGGBB]               none restores its own      where NAME            answers a frame as "X Y W H"
    color R G B, quads            not in a browser: a colour from 0 to 1; answers the quads' numbers, with tints
    bundle NAME                   in a browser only: loads a rig from such addresses as a bundler makes

The answer to a call that is refused is its error. A last line counts the screenshot's draw calls, if the engine can.
"""

import re
from collections.abc import Callable, Iterator

from pictures import Pixels, check_fade, compare, find_seams

Line = tuple[object, ...]
WIDTH: int = 4096


class Job:
    """Lines for an engine, with tests of their answers and of the screenshot."""

    def __init__(self, snaps: bool = False, slack: float = 0) -> None:
        # Whether the player moves a bar that lies between pixels onto them, as it does on a 2D canvas.
        self.snaps: bool = snaps
        # What `show` adds to the bound on a picture's mean difference.
        self.slack: float = slack
        self.lines: list[tuple[str, Callable[[str], bool]]] = []
        self.pictures: list[tuple[str, Callable[[Pixels], str | None]]] = []
        self.left: int = 0
        self.top: int = 0
        self.bottom: int = 1

    def add(self, *words: object, answer: Callable[[str], bool] = lambda text: text == "") -> None:
        self.lines.append(("\t".join(map(str, words)), answer))

    def draw(self, bar: list[Line], width: int, height: int, shift: float = 0, scale: float = 1,
             alpha: float = 1) -> tuple[slice, slice]:
        """Adds the lines that make a bar, draws it in a free place of this size, and returns that place."""
        if self.left + width > WIDTH:
            self.left = 0
            self.top = self.bottom
        for line in bar:
            # The picture shows whether a new size is right.
            self.add(*line, answer=lambda text: re.fullmatch(r"(\d+ \d+)?", text) is not None)
        self.add("draw", self.left + shift, self.top + shift, scale, alpha)
        self.left += width
        self.bottom = max(self.bottom, self.top + height)
        return slice(self.top, self.top + height), slice(self.left - width, self.left)

    def show(self, title: str, bar: list[Line], truth: Pixels, enlarged: bool = False, faded: bool = False,
             most_mean: float = 1) -> None:
        height, width = truth.shape[:2]
        most_mean += self.slack
        flat = self.draw(bar, width, height)
        self.pictures.append((title, lambda shot: compare(shot[flat], truth, most_mean)))

        def add_off_the_grid(shift: float, scale: float) -> None:
            place = self.draw(bar, int(scale * width) + 8, int(scale * height) + 8, shift, scale)
            name = f"{title}, at {shift} and {scale:.0%}"
            if self.snaps and scale == 1:
                self.pictures.append((name, lambda shot: compare(shot[place][4:-4, 4:-4], truth, most_mean)))
            else:
                self.pictures.append((name, lambda shot: find_seams(shot[place], shot[flat], shift, shift, scale)))

        if enlarged:
            add_off_the_grid(3.5, 1)
            add_off_the_grid(3.3, 1.25)
            add_off_the_grid(3.3, 2.37)
        if faded:
            faint = self.draw(bar, width, height, alpha=0.5)
            self.pictures.append((f"{title}, faded", lambda shot: check_fade(shot[faint], shot[flat])))

    def text(self) -> str:
        # On a canvas of odd height, Phaser's camera moves everything by half a pixel.
        height = self.bottom + self.bottom % 2
        return "\n".join([f"size\t{WIDTH}\t{height}"] + [line for line, _ in self.lines])

    def faults(self, answers: list[str], screenshot: Pixels) -> Iterator[str]:
        for number, ((line, is_right), answer) in enumerate(zip(self.lines, answers, strict=True), 2):
            if not is_right(answer):
                yield f"line {number}, {line!r}, was answered with {answer!r}"
        for title, test in self.pictures:
            if fault := test(screenshot):
                yield f"{title}: {fault}"


class UnscaledJob(Job):
    """For a player that draws a bar only at its own size, and does not fade it."""

    def show(self, title: str, bar: list[Line], truth: Pixels, enlarged: bool = False, faded: bool = False,
             most_mean: float = 1) -> None:
        super().show(title, bar, truth, most_mean=most_mean)
