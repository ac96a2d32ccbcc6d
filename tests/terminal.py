#!/usr/bin/env python3
"""Runs a program on a pseudo-terminal, as a person at the keyboard would.

Usage: terminal.py PROGRAM [ARGUMENT]... < DIALOGUE. Each line of the dialogue is one of:

    type KEYS    Waits until the program edits a line, and types. <Tab>, <^C> and so on are keys.
    press KEYS   Waits until it edits no line, as it is at work, and types.
    see TEXT     Waits until it has written TEXT after what was last seen. <Enter> ends a line.
    hang up      Closes the terminal.

At the end it prints how the program ended, and whether it left the terminal's modes changed.
"""

import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable

ROWS, COLUMNS = 24, 60
SECONDS_BEFORE_GIVING_UP = 120
SECONDS_BETWEEN_LOOKS = 0.02
LOCAL_MODES = 3  # their place in what tcgetattr gives
KEYS = {"Enter": "\n", "Tab": "\t", "Up": "\x1b[A", "Left": "\x1b[D", "Backspace": "\x7f",
        "Delete": "\x1b[3~"}


def spell(text: str) -> bytes:
    for name, key in KEYS.items():
        text = text.replace(f"<{name}>", key)
    return re.sub(r"<\^([A-Z])>", lambda key: chr(ord(key[1]) - ord("@")), text).encode()


class Terminal:
    def __init__(self, command: list[str]) -> None:
        self.keyboard, self.device = os.openpty()
        fcntl.ioctl(self.device, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        self.modes = termios.tcgetattr(self.device)
        self.screen = b""
        self.seen = 0
        self.is_open = True
        self.program = subprocess.Popen(
            command, stdin=self.device, stdout=self.device, stderr=self.device,
            env=os.environ | {"TERM": "xterm", "EDITRC": os.devnull}, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def watch(self) -> bool:
        """Takes what the program has written, and tells whether there was any."""
        sources = [self.keyboard] if self.is_open else []
        if not select.select(sources, [], [], SECONDS_BETWEEN_LOOKS)[0]:
            return False
        self.screen += os.read(self.keyboard, 1 << 16).replace(b"\r", b"")
        return True

    def wait(self, condition: Callable[[], bool], purpose: str) -> None:
        deadline = time.monotonic() + SECONDS_BEFORE_GIVING_UP
        while not condition():
            has_ended = self.program.poll() is not None
            if (not self.watch() and has_ended and not condition()) or time.monotonic() > deadline:
                self.program.kill()
                sys.exit(f"waited in vain to {purpose}:\n{self.screen.decode(errors='replace')}")

    def is_editing(self) -> bool:
        return not termios.tcgetattr(self.device)[LOCAL_MODES] & termios.ICANON

    def obey(self, line: str) -> None:
        verb, _, rest = line.partition(" ")
        text = spell(rest)
        if verb in ("type", "press"):
            self.wait(lambda: self.is_editing() == (verb == "type"), line)
            os.write(self.keyboard, text)
        elif verb == "see":
            self.wait(lambda: text in self.screen[self.seen:], line)
            self.seen = self.screen.index(text, self.seen) + len(text)
        elif line == "hang up":
            os.close(self.keyboard)
            self.is_open = False
        else:
            sys.exit(f"this is no line of a dialogue: {line}")

    def finish(self) -> None:
        self.wait(lambda: self.program.poll() is not None, "see the program end")
        status = self.program.returncode
        print(f"exit {status}" if status >= 0 else f"signal {-status}")
        if self.is_open and termios.tcgetattr(self.device) != self.modes:
            print("the terminal's modes are left changed")


def main() -> None:
    terminal = Terminal(sys.argv[1:])
    for line in sys.stdin.read().splitlines():
        if line:
            terminal.obey(line)
    terminal.finish()


if __name__ == "__main__":
    main()
