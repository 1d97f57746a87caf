"""Players with phones, in a real Chromium. Playwright has a thread to itself, so the window keeps running."""

import functools
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.desktop import PATIENCE_SECONDS
from tests.support.phones import LOOPBACK, meanwhile
from vtt.web.addresses import own_name

_FLAGS = (
    # A browser trusts 127.0.0.1 as it does https, and would allow there what no phone on a Wi-Fi can do.
    f"--host-resolver-rules=MAP {own_name()} {LOOPBACK}, MAP * ~NOTFOUND",
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    *("--disable-gpu", "--no-proxy-server"),
)
_AGENT = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36"


def _in_its_thread(method: Callable) -> Callable:
    @functools.wraps(method)
    def run(self, *given, **named):
        return meanwhile(self.thread, lambda: method(self, *given, **named))

    return run


class Browser:
    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1)
        self._start()

    @_in_its_thread
    def _start(self) -> None:
        program = shutil.which("chromium")
        assert program, "Missing chromium; `python3 packaging/run.py test` installs it"
        self._playwright = sync_playwright().start()
        self._chromium = self._playwright.chromium.launch(executable_path=program, args=_FLAGS)

    @_in_its_thread
    def phone(
        self, locale: str = "en-GB", size=(360, 640), scale: int = 1, motion: str = "reduce"
    ) -> "Player":
        context = self._chromium.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            is_mobile=True,
            has_touch=True,
            user_agent=_AGENT,
            locale=locale,
            reduced_motion=motion,
        )
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        return Player(self.thread, context)

    def close(self) -> None:
        meanwhile(self.thread, lambda: (self._chromium.close(), self._playwright.stop()))
        self.thread.shutdown()


class Player:
    def __init__(self, thread: ThreadPoolExecutor, context) -> None:
        self.thread, self._context = thread, context
        self._page = page = context.new_page()
        self._devtools = context.new_cdp_session(page)
        # Errors in the script, and whatever the content security policy stopped.
        self.faults: list[str] = []
        self.requests: list[str] = []
        self._bytes = 0
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and self.faults.append(line.text))
        page.on("request", lambda request: self.requests.append(request.url))

    @_in_its_thread
    def scan(self, link: str) -> None:
        self._page.goto(link.replace(LOOPBACK, own_name()))

    @_in_its_thread
    def weigh(self) -> None:
        """From here on, `bytes_received` counts."""

        def add(length: float) -> None:
            self._bytes += length

        self._devtools.on("Network.loadingFinished", lambda event: add(event["encodedDataLength"]))
        self._devtools.on(
            "Network.eventSourceMessageReceived", lambda event: add(len(event["data"].encode()))
        )
        self._devtools.send("Network.enable")

    @_in_its_thread
    def bytes_received(self) -> float:
        self._page.wait_for_function(
            "() => [...document.images].every(one => one.complete || !one.checkVisibility())"
        )
        return self._bytes

    @_in_its_thread
    def tap(self, selector: str) -> None:
        self._page.locator(selector).first.tap()

    @_in_its_thread
    def type(self, selector: str, text: str) -> None:
        self._page.fill(selector, text)

    @_in_its_thread
    def sees(self, selector: str, state: str = "visible") -> None:
        self._page.locator(selector).first.wait_for(state=state)

    @_in_its_thread
    def run(self, script: str):
        return self._page.evaluate(script)

    def _touch(self, kind: str, *points: tuple[float, float]) -> None:
        touches = [{"x": x, "y": y} for x, y in points]
        self._devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    @_in_its_thread
    def lift(self, selector: str, pixels: int = 120) -> None:
        """With a thumb, upwards. `let_go` ends it."""
        box = self._page.locator(selector).first.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self._touch("Start", (x, y))
        self._touch("Move", (x - 8, y - pixels))

    @_in_its_thread
    def let_go(self) -> None:
        self._touch("End")

    @_in_its_thread
    def sleep(self) -> None:
        self._context.set_offline(True)
        self._devtools.send("Page.setWebLifecycleState", {"state": "frozen"})

    @_in_its_thread
    def wake(self) -> None:
        self._devtools.send("Page.setWebLifecycleState", {"state": "active"})
        self._context.set_offline(False)

    @_in_its_thread
    def photograph(self, file: Path) -> None:
        self._page.wait_for_timeout(700)
        self._page.screenshot(path=file)

    @_in_its_thread
    def leave(self) -> None:
        self._context.close()

    def join(self, phones, hero: str) -> "Player":
        """Asks for the hero, and the master admits them."""
        self.scan(phones.join_url)
        self.tap(f"button[value='{hero}']")
        self.sees("#door .number")
        phones.admit(phones.guests[-1].id)
        self.sees("#hero h1")
        return self
