"""WebKit and Firefox, as Debian builds them. Playwright drives only builds of its own."""

import os
import subprocess
from contextlib import ExitStack, contextmanager

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.services import PATIENCE_SECONDS, ROOT, free_port, program


@contextmanager
def _display():
    """One for each browser, because a game pauses when another window takes the focus."""
    command = [program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(
        [*command, "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True
    ) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


def _webkit(stack):
    path = program("WebKitWebDriver", "webkit2gtk-driver")
    # There is no graphics card, and imitating one would take both cores.
    drawing = {"DISPLAY": stack.enter_context(_display()), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(path, free_port(), env=os.environ | drawing)
    return webdriver.WebKitGTK(service=service), "127.0.0.1"


def _firefox(_stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox-esr")
    options.add_argument("--headless")
    # Every name is this machine, so nothing that Firefox asks of its makers leaves it.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("network.proxy.type", 0)
    path = program("geckodriver", "geckodriver", ROOT / ".venv" / "gecko" / "bin")
    return webdriver.Firefox(options, webdriver.FirefoxService(path, free_port())), "tablet.local"


ENGINES = {"webkit": _webkit, "firefox": _firefox}


class Window(ExitStack):
    def __init__(self, engine, port, size=(1180, 820)):
        super().__init__()
        self.driver, host = ENGINES[engine](self)
        self.callback(self.driver.quit)
        self.driver.set_window_size(*size)
        self.origin = f"http://{host}:{port}"

    def go(self, path):
        self.driver.get(self.origin + path)

    def until(self, condition, what):
        """A page that is loading afresh makes any question fail for a moment."""
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, [WebDriverException])
        return wait.until(lambda _: condition(), f"gave up waiting for {what}")

    def text(self, selector):
        text = self.driver.execute_script(
            """return [...document.querySelectorAll(arguments[0])]
                .filter((each) => each.offsetParent)
                .map((each) => each.innerText).join(" ").replace(/\\s+/g, " ")""",
            selector,
        )
        if text is None:
            raise WebDriverException("the page went away before it answered")
        return text

    def shows(self, selector, words):
        """The lettering has capitals only."""
        wanted = words.upper()
        self.until(lambda: wanted in self.text(selector).upper(), f"{words!r} in {selector}")

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def tap(self, label):
        """Waits, as a person would, until it is in view and the guard against taps has lifted."""
        named = f"[normalize-space() = '{label}' or @aria-label = '{label}']"
        path = f"//body[not(@data-guard)]//*[self::a or self::button]{named}"

        def offered():
            found = self.driver.find_elements(By.XPATH, path)
            return next((each for each in found if each.is_displayed() and each.is_enabled()), None)

        self.until(offered, label).click()

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()
