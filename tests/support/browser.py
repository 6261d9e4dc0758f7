"""Headless Chromium, driven through ChromeDriver's WebDriver protocol on the loopback address."""

import base64
import json
import os
import re
import shutil
import subprocess
import urllib.request
from pathlib import Path
from typing import Any

from support import fixture

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
         "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND"]
TAB, ENTER = "\ue004", "\ue007"


class Browser:
    def __init__(self, folder: Path) -> None:
        if not shutil.which("chromedriver"):
            raise fixture.unavailable("chromedriver is missing; scripts/test.sh installs it")
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE,
                                       env={**os.environ, "HOME": str(folder)}, text=True)
        port = next(found[1] for line in self.driver.stdout or []
                    if (found := re.search(r"successfully on port (\d+)", line)))
        self.url = f"http://127.0.0.1:{port}/session"
        flags = [*FLAGS, f"--user-data-dir={folder}/profile"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []  # it refuses root otherwise
        self.url += "/" + self.send("", capabilities={"alwaysMatch": {
            "goog:chromeOptions": {"args": flags},
            "goog:loggingPrefs": {"browser": "ALL"}}})["sessionId"]

    def send(self, path: str, method: str = "POST", **body: Any) -> Any:
        data = json.dumps(body).encode() if method == "POST" else None
        request = urllib.request.Request(self.url + path, data, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def close(self) -> None:
        self.send("", "DELETE")
        self.driver.terminate()
        self.driver.communicate()

    def open(self, path: Path, width: int = 1200, height: int = 900, scheme: str = "light") -> None:
        self.send("/goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride", params={
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        self.send("/goog/cdp/execute", cmd="Emulation.setEmulatedMedia",
                  params={"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        self.send("/url", url=path.as_uri())

    def value(self, expression: str) -> Any:
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def texts(self, selector: str) -> Any:
        return self.value(f"[...document.querySelectorAll({selector!r})].map(e => e.textContent)")

    def element(self, selector: str) -> str:
        found = self.send("/element", using="css selector", value=selector)
        return f"/element/{next(iter(found.values()))}"

    def click(self, selector: str) -> None:
        self.send(self.element(selector) + "/click")

    def type(self, selector: str, text: str) -> None:
        self.send(self.element(selector) + "/value", text=text)

    def errors(self) -> list[str]:
        return [entry["message"] for entry in self.send("/se/log", type="browser")]

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.send("/screenshot", "GET")))
