"""Runs a page in Chromium or Firefox, neither of which may look up any host."""

import http.server
import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

# The seconds after which an engine is taken to hang.
PATIENCE: int = 120
CHROMIUM: list[str] = [
    "chromium", "--headless", "--no-sandbox", "--disable-background-networking", "--force-color-profile=srgb",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--enable-unsafe-swiftshader",
    "--remote-debugging-port=0",
]
# Most users' canvases are drawn by a GPU, which softens edges where the software canvas does not.
GPU_CANVAS: list[str] = ["--enable-gpu", "--use-gl=angle", "--use-angle=swiftshader", "--ignore-gpu-blocklist"]
FIREFOX_SETTINGS: dict[str, object] = {
    "network.dns.disabled": True, "network.trr.mode": 5, "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False, "datareporting.policy.dataSubmissionEnabled": False,
    "browser.aboutwelcome.enabled": False, "browser.preonboarding.enabled": False, "gfx.color_management.mode": 0,
    # It would add noise to a screenshot.
    "privacy.baselineFingerprintingProtection": False,
}
# A dense screen, and a user who prefers reduced motion.
DENSE_AND_CALM: dict[str, object] = {"layout.css.devPixelsPerPx": "2", "ui.prefersReducedMotion": 1}


def command(browser: str, profile: Path) -> list[str]:
    if browser.startswith("firefox"):
        settings = FIREFOX_SETTINGS | (DENSE_AND_CALM if browser == "firefox-dense-calm" else {})
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
        (profile / "user.js").write_text("".join(lines))
        return ["firefox-esr", "--headless", "--no-remote", "--profile", str(profile)]
    return [*CHROMIUM, *GPU_CANVAS * (browser == "chromium-gpu"), f"--user-data-dir={profile}"]


@contextmanager
def serve(folder: Path, did_post: Callable[[str], None] = lambda name: None) -> Iterator[str]:
    """Serves the folder, saves there the files that are posted, and gives its address."""
    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            (folder / Path(self.path).name).write_bytes(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()
            did_post(Path(self.path).name)

        def end_headers(self) -> None:
            # These give the page a fine clock.
            self.send_header("Cross-Origin-Opener-Policy", "same-origin")
            self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
            super().end_headers()

        def log_message(self, format: str, *values: object) -> None:
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server:
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def run_in_browser(folder: Path, page: str, last: str, browser: str = "chromium") -> None:
    """Serves the folder to one page, until that posts the file `last`."""
    posted: queue.Queue[str] = queue.Queue()
    with serve(folder, posted.put) as address, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        words = [*command(browser, Path(profile)), f"{address}/{page}"]
        process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True,
                                   env={**os.environ, "HOME": profile})
        try:
            while posted.get(timeout=PATIENCE) != last:
                pass
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
