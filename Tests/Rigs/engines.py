"""Runs the engines, each with its script from this folder."""

import http.server
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from job import Job
from pictures import over_grey

# The seconds after which an engine is taken to hang.
PATIENCE: int = 120
COMMANDS: dict[str, list[str]] = {
    "love": ["love", "."],
    "godot": ["godot3-runner", "--path", ".", "--audio-driver", "Dummy", "-s", "play.gd"],
}


@dataclass
class Outcome:
    faults: list[str]
    log: str
    # Empty if the engine cannot count them.
    draw_calls: str


def play(job: Job, engine: str, folder: Path) -> Outcome:
    (folder / "job.txt").write_text(job.text())
    (folder / "answers.txt").unlink(missing_ok=True)
    log = ""
    if engine in COMMANDS:
        log = subprocess.run(
            ["xvfb-run", "-a", "timeout", str(PATIENCE), *COMMANDS[engine]], cwd=folder, text=True, errors="replace",
            env={**os.environ, "XDG_DATA_HOME": str(folder)}, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
    else:
        (folder / "play.html").write_text('<script type="module" src="play.js"></script>')
        run_in_chromium(folder, f"play.html?engine={engine}", last="answers.txt")
        log = (folder / "log.txt").read_text()
    if not (folder / "answers.txt").exists() or "SCRIPT ERROR" in log:
        sys.exit(f"{log}\n{engine} did not play its job.")
    _, *answers, draw_calls = (folder / "answers.txt").read_text().split("\n")
    if len(answers) != len(job.lines):
        sys.exit("\n".join(answers[-12:]) + f"\n{engine} gave {len(answers)} answers to {len(job.lines)} lines.")
    return Outcome(list(job.faults(answers, over_grey(folder / "screenshot.png"))), log, draw_calls)


def run_in_chromium(folder: Path, page: str, last: str) -> None:
    """Serves the folder to one page, and saves the files that it posts until it posts `last`."""
    posted: queue.Queue[str] = queue.Queue()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            (folder / Path(self.path).name).write_bytes(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()
            posted.put(Path(self.path).name)

        def log_message(self, format: str, *values: object) -> None:
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        words = [
            "chromium", "--headless", "--no-sandbox", "--disable-background-networking", "--force-color-profile=srgb",
            "--enable-unsafe-swiftshader", "--remote-debugging-port=0", f"--user-data-dir={profile}",
            f"http://127.0.0.1:{server.server_port}/{page}",
        ]
        browser = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)
        try:
            while posted.get(timeout=PATIENCE) != last:
                pass
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
            browser.wait()
            server.shutdown()
