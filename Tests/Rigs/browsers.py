"""Runs a page in Chromium or Firefox, neither of which may look up any host."""

import http.server
import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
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


def command(browser: str, profile: Path) -> list[str]:
    if browser == "firefox":
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in FIREFOX_SETTINGS.items())
        (profile / "user.js").write_text("".join(lines))
        return ["firefox-esr", "--headless", "--no-remote", "--profile", str(profile)]
    return [*CHROMIUM, *GPU_CANVAS * (browser == "chromium-gpu"), f"--user-data-dir={profile}"]


def run_in_browser(folder: Path, page: str, last: str, browser: str = "chromium") -> None:
    """Serves the folder to one page, and saves the files that it posts until it posts `last`."""
    posted: queue.Queue[str] = queue.Queue()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            (folder / Path(self.path).name).write_bytes(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()
            posted.put(Path(self.path).name)

        def end_headers(self) -> None:
            # These give the page a fine clock.
            self.send_header("Cross-Origin-Opener-Policy", "same-origin")
            self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
            super().end_headers()

        def log_message(self, format: str, *values: object) -> None:
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        words = [*command(browser, Path(profile)), f"http://127.0.0.1:{server.server_port}/{page}"]
        process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True,
                                   env={**os.environ, "HOME": profile})
        try:
            while posted.get(timeout=PATIENCE) != last:
                pass
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            server.shutdown()
