"""Starts Debian's Chromium with no window and no network, for the tests of the report's page."""

# Selenium has types for only some of its functions.
# mypy: allow-untyped-calls

import os
import shutil

from selenium.webdriver import Chrome, ChromeOptions
from selenium.webdriver.chrome.service import Service

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-sync",
    "--window-size=1200,900",
]


def start_browser() -> Chrome:
    options = ChromeOptions()
    # Chromium refuses to start its sandbox as root.
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    return Chrome(service=Service(shutil.which("chromedriver") or "chromedriver"), options=options)
