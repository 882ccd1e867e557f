"""Times 300 bars in Godot 3, beside the player of 1.2.0 with its own rig of them, and prints a Markdown table."""

import argparse
import gzip
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from tool import ROOT, Tool

OLD_PLAYERS: Path = ROOT / "Fixtures/rigs/players-1.2.0"
THEMES: list[str] = ["fighter", "classic"]
WORK: dict[str, str] = {"rest": "With no call", "set": "Set in every frame", "animated": "Animated"}


def measure(folder: Path) -> dict[tuple[str, ...], float]:
    """Milliseconds a frame, by theme, player and work."""
    words = ["godot3-runner", "--path", ".", "--audio-driver", "Dummy", "--resolution", "64x64", "--fixed-fps", "60"]
    result = subprocess.run(["xvfb-run", "-a", "timeout", "300", *words, "-s", "speed.gd"], cwd=folder, text=True,
                            env={**os.environ, "XDG_DATA_HOME": str(folder)}, capture_output=True)
    rows = [line.split("\t") for line in result.stdout.splitlines() if line.startswith("time\t")]
    if "SCRIPT ERROR" in result.stderr or len(rows) != len(THEMES) * (1 + 2 * len(WORK)):
        sys.exit(f"{result.stdout}{result.stderr}\nGodot did not time every crowd.")
    return {tuple(row[1:4]): int(row[4]) / 1000 for row in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary) / "speed"
        Tool(options.tool, folder).run("rig", *THEMES, "--for", "godot", "-o", "crowd.png", may_warn=True)
        shutil.copytree(OLD_PLAYERS, folder / "old")
        # Only the old rig's tables are stored, since its pixels take no part in what is timed.
        (folder / "old/crowd.gd").write_bytes(gzip.decompress((OLD_PLAYERS / "crowd.gd.gz").read_bytes()))
        Image.new("RGBA", (1, 1)).save(folder / "old/crowd.png")
        shutil.copy(Path(__file__).with_name("speed.gd"), folder)
        (folder / "project.godot").write_text('[rendering]\nquality/driver/driver_name="GLES2"\n')
        times = measure(folder)
    print("| 300 bars in Godot 3 | Work | 1.2.0 | Now | Share |\n" + "|---" * 5 + "|")
    for theme in THEMES:
        for work, title in WORK.items():
            old, new = (times[theme, player, work] - times[theme, "plain", "rest"] for player in ("old", "new"))
            print(f"| `{theme}` | {title} | {old:.2f} ms | {new:.2f} ms | {new / old:.0%} |")


if __name__ == "__main__":
    main()
