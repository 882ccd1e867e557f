"""Times crowds of moving bars in PixiJS 8, beside three plain sprites for each, and prints a Markdown table."""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

from browsers import run_in_browser
from tool import ROOT, Tool

SMALL_FIGHTER: dict[str, object] = {
    "version": 1, "theme": "fighter", "size": [22, 6], "skew": 0, "trackInset": 1, "snapToPixels": True,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", type=Path)
    parser.add_argument("pixi", type=Path, help="the engine's pixi.js, as a script")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary) / "speed"
        tool = Tool(options.tool, folder)
        (folder / "small fighter.json").write_text(json.dumps(SMALL_FIGHTER))
        tool.run("rig", "small fighter.json", "classic", "hero", "-o", "crowd.png")
        shutil.copy(ROOT / "Sources/RetroRigs/Players/retrobar-rig.js", folder)
        shutil.copy(Path(__file__).with_name("speed.js"), folder)
        shutil.copy(options.pixi, folder / "pixi.js")
        page = '<script src="pixi.js"></script><script type="module" src="speed.js"></script>'
        (folder / "speed.html").write_text(page)
        run_in_browser(folder, "speed.html", last="times.json")
        rows = json.loads((folder / "times.json").read_text())
    if isinstance(rows, str):
        sys.exit(rows)
    print("| Bars in PixiJS | Count | Quads | Moving | Value at rest | Three sprites each | Ratio |")
    print("|---" * 7 + "|")
    for row in rows:
        times = " | ".join(f"{row[key]:.2f} ms" for key in ("moving", "still", "sprites"))
        ratio = row["moving"] / row["sprites"]
        print(f"| {row['name']} | {row['count']:,} | {row['quads']:.0f} | {times} | {ratio:.1f}× |")


if __name__ == "__main__":
    main()
