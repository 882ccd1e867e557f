"""Judges screenshots. Each test returns what is wrong, or None."""

from pathlib import Path

import numpy
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

# Rows of red, green and blue.
Pixels = NDArray[numpy.int16]
GREY: int = 128


def over_grey(path: Path) -> Pixels:
    picture = Image.open(path).convert("RGBA")
    grey = Image.new("RGBA", picture.size, (GREY, GREY, GREY, 255))
    return numpy.asarray(Image.alpha_composite(grey, picture).convert("RGB"), dtype=numpy.int16)


def compare(shown: Pixels, truth: Pixels, most_mean: float = 1) -> str | None:
    """The bounds of a rig. A mean over the whole picture would hide a lamp, so each square of 8 × 8 has a bound too."""
    levels = abs(shown - truth).max(axis=2)
    squares = levels.astype(float)
    for axis in (0, 1):
        squares = sliding_window_view(squares, min(8, levels.shape[axis]), axis=axis).mean(axis=2)
    if levels.mean() <= most_mean and squares.max() <= 32:
        return None
    top, left = divmod(int(squares.argmax()), squares.shape[1])
    return f"a mean of {levels.mean():.2f} levels, and of {squares.max():.0f} in the square at {left}, {top}"


def find_seams(shown: Pixels, flat: Pixels, x: float, y: float, scale: float) -> str | None:
    """Enlarged, each pixel must be a mix of those near its place at 1:1. A seam is a line that is not."""
    padded = numpy.pad(flat, ((2, 2), (2, 2), (0, 0)), constant_values=GREY)
    height = flat.shape[0] + 2
    width = flat.shape[1] + 2
    near = numpy.stack([padded[top:top + height, left:left + width] for top in range(3) for left in range(3)])
    rows, columns = (
        numpy.clip(((numpy.arange(count) + 0.5 - start) / scale + 1).astype(int), 0, limit - 1)
        for count, start, limit in zip(shown.shape, (y, x), (height, width))
    )
    least, most = (bound[rows][:, columns] for bound in (near.min(axis=0), near.max(axis=0)))
    # An engine filters each plane by itself, so at an edge in the picture a hidden one can tint half a pixel.
    is_plain = (most - least).max(axis=2) <= 24
    strays = is_plain & (numpy.maximum(least - shown, shown - most).max(axis=2) > 12)
    if any(sliding_window_view(strays, 10, axis=axis).all(axis=2).any() for axis in (0, 1)):
        return f"a seam at {numpy.argwhere(strays)[0][::-1]}"
    return None


def check_fade(faded: Pixels, flat: Pixels) -> str | None:
    """At half its opacity, a bar has more than half its contrast, as its quads overlap."""
    share = abs(faded - GREY).sum() / abs(flat - GREY).sum()
    return None if 0.4 < share < 0.85 else f"{share:.0%} of the contrast"
