"""A headless Chromium with a real mouse, keyboard and touch screen, driven through ChromeDriver on loopback."""

import base64
import contextlib
import functools
import http.server
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import urllib.request

# WebDriver's codes for the keys that are not letters.
ESCAPE, RIGHT, DOWN = "\ue00c", "\ue014", "\ue015"


def find(program):
    return shutil.which(program) or sys.exit(f"{program} is missing (on Debian: apt-get install chromium chromium-driver)")


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Browser:
    def __init__(self, site, driver):
        self.site, self.session = site, driver + "/session"
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium will not start as root without it
        wanted = {"goog:chromeOptions": {"binary": find("chromium"), "args": flags},
                  "goog:loggingPrefs": {"browser": "ALL"}}
        self.session += "/" + self.call("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        self.log = []

    def call(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        with self.opener.open(urllib.request.Request(self.session + path, data, method=method)) as reply:
            return json.load(reply)["value"]

    def run(self, script, *arguments):
        return self.call("/execute/sync", {"script": script, "args": arguments})

    def devtools(self, command, **parameters):
        self.call("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def become(self, width, height, scale, phone):
        self.devtools("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=scale,
                      mobile=phone)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=phone, maxTouchPoints=5)

    def open(self, page):
        self.call("/url", {"url": f"{self.site}/{page}"})

    def console(self):
        self.log += self.call("/se/log", {"type": "browser"})
        return self.log

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("/screenshot")))

    def middle_of(self, selector):
        return self.run("""const box = document.querySelector(arguments[0]).getBoundingClientRect();
                           return [box.x + box.width / 2, box.y + box.height / 2];""", selector)

    def drag(self, *points):
        """Presses the mouse at the first point, and lets go at the last. One point is a click."""
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points]
        steps.insert(1, {"type": "pointerDown", "button": 0})
        steps.append({"type": "pointerUp", "button": 0})
        self.call("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]})

    def touch(self, phase, *points):
        """`phase` is Start, Move or End, and `points` are all the fingers that are down."""
        fingers = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(points)]
        self.devtools("Input.dispatchTouchEvent", type="touch" + phase, touchPoints=fingers)

    def tap(self, point):
        self.touch("Start", point)
        self.touch("End")

    def key(self, key, phases=("Down", "Up")):
        steps = [{"type": "key" + phase, "value": key} for phase in phases]
        self.call("/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": steps}]})


@contextlib.contextmanager
def browsing(folder):
    """Serves the folder on loopback, and gives a Browser that opens its pages."""
    with contextlib.ExitStack() as stack:
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietFiles, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        driver = subprocess.Popen([find("chromedriver"), "--port=0"], stdout=subprocess.PIPE, text=True)
        stack.callback(driver.terminate)
        port = next(found[1] for line in driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
        browser = Browser(f"http://127.0.0.1:{server.server_port}", f"http://127.0.0.1:{port}")
        stack.callback(browser.call, "", method="DELETE")
        yield browser
