"""Checks the C player: under the sanitizers, as C++, for its size on a Cortex-M4, and in the manual's examples."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy
from PIL import Image

import cases
import desktop
from job import WIDTH, UnscaledJob
from manual import run_page
from pictures import Pixels, compare, over_grey
from tool import ROOT, Tool, read_tables

# Between them, these have every sort of item.
MIXED: list[str] = ["classic", "ring", "hero", "rpg", "system7", str(desktop.FORMAT_2 / "scenes/needle.json")]
# It must stay text in C, where ??/ is a backslash, and where an escape can swallow the digit after it.
ODD_NAME: str = "a\"b\\c*/??/%sé1😀"
ODD_SCENE: str = """{ "version": 1, "theme": "win95",
  "extraLayers": [{ "kind": "label", "name": "price", "text": "0", "font": "DejaVu Sans" }] }"""
STRICT: str = "-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Werror"
SANITIZED: str = "-std=c99 -g -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
PLAYER: str = "-DRETROBAR_RIG_IMPLEMENTATION -c -o player.o"
CORTEX_M4: str = "-Os -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16"
# The instructions of the whole player. Its messages are data.
MOST_CODE_BYTES: int = 12 * 1024
# What the player may take from the C library, besides the compiler's arithmetic.
LIBRARY_CALLS: set[str] = {"floor", "memcmp", "memcpy", "memmove", "memset", "strcmp", "strlen"}


def shell(script: str, folder: Path, text: str = "") -> str:
    result = subprocess.run(["bash", "-ec", script], cwd=folder, input=text, capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{script}\n{result.stdout[-2000:]}{result.stderr}")
    return result.stdout


def read_rgba(file: Path, width: int) -> Pixels:
    data = file.read_bytes()
    Image.frombytes("RGBA", (width, len(data) // (4 * width)), data).save(file.with_suffix(".png"), compress_level=1)
    return over_grey(file.with_suffix(".png"))


def read_rgb565(file: Path, width: int) -> Pixels:
    words = numpy.fromfile(file, dtype="<u2").reshape(-1, width).astype(int)
    channels = [(words >> 11) * 255 // 31, (words >> 5 & 63) * 255 // 63, (words & 31) * 255 // 31]
    return numpy.asarray(numpy.stack(channels, axis=2), dtype=numpy.int16)


def export(tool: Tool, folder: Path) -> None:
    def rig(name: str, *words: object) -> None:
        # It warns of the bars that it cannot resize or recolour.
        tool.run("rig", *words, "-o", folder / f"{name}.png", may_warn=True)

    for language in ("json", "c"):
        rig("mixed", *MIXED, "--fps=10", "--recolor", "--for", language)
    rig("sample", cases.FIXTURES / "sample.json", "--for=c", "--embed", "--max-size=64")
    (tool.folder / "odd.json").write_text(ODD_SCENE)
    rig("2 odd", "odd.json", "--name", ODD_NAME, "--for=c", "--scale=1,2", "--no-marquee", "--glyphs=é€")


def check_job(tool: Tool, folder: Path) -> Iterator[str]:
    """What every player must do."""
    job = UnscaledJob()
    desktop.add_script(job, folder)
    job.add("rig", "sample")
    cases.add_states(job, tool, "sample", read_tables(cases.FIXTURES / "stored.rig")["sample"],
                     cases.FIXTURES / "sample.json")
    for line in (cases.FIXTURES / "steps.txt").read_text().splitlines():
        if not line.startswith("#"):
            cases.add_step(job, *line.split("\t= "))
    job.add("rig", "mixed")
    bars = read_tables(folder / "mixed.json")
    for scene, (name, tables) in zip(MIXED, bars.items(), strict=True):
        cases.add_states(job, tool, name, tables, scene)
    cases.add_calls_of_format_2(job, bars, only_logs=False)
    cases.add_counter(job, tool)
    cases.add_odd_numbers(job)
    cases.add_missing_glyphs(job, tool)

    for page in list(folder.glob("*.png")):
        Path(f"{page}.rgba").write_bytes(Image.open(page).convert("RGBA").tobytes())
    shell(f"gcc {SANITIZED} {STRICT} play.c player.o -lm -o play", folder)
    answers = shell("./play", folder, job.text()).splitlines()[1:]
    yield from job.faults(answers, read_rgba(folder / "screenshot.rgba", WIDTH))


def check_own_tests(folder: Path) -> None:
    """The tests are C++ and the player is C, as in a program that mixes the two."""
    flags = f"{SANITIZED.replace('c99', 'c++11')} {STRICT} -I'{ROOT}/Sources/RetroBarC/include'"
    shell(f"g++ {flags} -x c++ player_test.c -x none player.o -o player_test; ./player_test", folder)
    for compiler in ("g++ -x c++ -std=c++11", "clang -x c++ -std=c++20", "clang -x c -std=c99"):
        shell(f"{compiler} {STRICT} -DRETROBAR_RIG_IMPLEMENTATION -fsyntax-only -include sample.h /dev/null", folder)


def check_size(folder: Path) -> Iterator[str]:
    shell(f"arm-none-eabi-gcc -std=c99 {CORTEX_M4} {STRICT} {PLAYER} -x c retrobar_rig.h", folder)
    sections = shell("arm-none-eabi-size -A player.o", folder)
    code, data, zeroed = (int(size) for size in re.findall(r"^\.(?:text|data|bss) +(\d+)", sections, re.M))
    if code > MOST_CODE_BYTES or data + zeroed > 0:
        yield f"for a Cortex-M4, the player has {code} bytes of code, and {data + zeroed} of global state"
    for name in set(shell("arm-none-eabi-nm -uj player.o", folder).split()) - LIBRARY_CALLS:
        if not name.startswith("__aeabi_"):
            yield f"the player calls {name}"


def check_examples(tool: Tool, folder: Path) -> Iterator[str]:
    """The manual's own blocks, with a clock and a display that the test can read."""
    yield from run_page("RigsInC.md", tool, folder)
    wraps = "-Wl,--wrap=SDL_GetTicks,--wrap=SDL_RenderPresent"
    size = tool.render("hero").shape
    truth = tool.render("hero", f"--size=460x{size[0]}", "--value=0.75", "--time=2")
    for renderer in ["opengl", "software"]:
        shell(f"gcc -std=c99 -Wall -Werror game.c camera.c {wraps} $(sdl2-config --cflags --libs) -lm -o game", folder)
        shell(f"SDL_RENDER_DRIVER={renderer} xvfb-run -a timeout 60 ./game", folder)
        if fault := compare(read_rgba(folder / "window.rgba", 480)[10:10 + size[0], 10:470], truth):
            yield f"game.c, with the {renderer} renderer: {fault}"
        # The software renderer is upset by rounding, which the size of this page brings about.
        tool.run("rig", "hero", "--embed", "--for", "c", "-o", folder / "hud.png")

    sent = int(shell(f"gcc -std=c99 {STRICT} screen.o board.c -lm -o board; ./board", folder))
    height, width = tool.render("xp").shape[:2]
    shell(f"'{tool.program}' frames xp --values=11 --range=6..6 --pixel-format=rgb565 -o - >xp.rgb565", folder)
    shown = read_rgb565(folder / "display.rgb565", 320)[:height, :width]
    if fault := compare(shown, read_rgb565(folder / "xp.rgb565", width)):
        yield f"screen.c: {fault}"
    if sent > 3 * width * height:
        yield f"screen.c sent {sent} pixels in 100 frames of {width * height}"


def check_c(tool: Tool, folder: Path) -> Iterator[str]:
    examples = folder / "examples"
    for copy in (folder, examples):
        shutil.copytree(Path(__file__).with_name("C"), copy)
    export(tool, folder)
    yield from check_size(folder)
    shell(f"gcc {SANITIZED} {STRICT} {PLAYER} -x c retrobar_rig.h", folder)
    check_own_tests(folder)
    yield from check_job(tool, folder)
    yield from check_examples(tool, examples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", type=Path)
    parser.add_argument("--keep", type=Path, help="work in this new folder, which keeps the rigs and the screenshots")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        work = (options.keep or Path(temporary)).absolute()
        faults = list(check_c(Tool(options.tool, work / "documents"), work / "c"))
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
