import os
import pty
import sys
import termios
import threading

import pytest

from peerrev.core.progress import progress_bar, showing_progress


def work(total=lambda: 3):
    with progress_bar("Counting", total=total, unit="sheep") as advance:
        advance(3)


def drawn_on_a_terminal(action, monkeypatch):
    screen, line = pty.openpty()
    termios.tcsetwinsize(line, (24, 80))
    with os.fdopen(line, "w") as terminal, monkeypatch.context() as patch, os.fdopen(screen, "rb", 0):
        patch.setattr(sys, "stderr", terminal)
        action()
        print("$", file=terminal, flush=True)
        drawn = b""
        while b"$" not in drawn:
            drawn += os.read(screen, 10_000)
    return drawn.decode().partition("$")[0]


def test_a_command_draws_a_bar_on_a_terminal(monkeypatch):
    with showing_progress():
        drawn = drawn_on_a_terminal(work, monkeypatch)
    assert "Counting" in drawn and "0/3" in drawn


def test_background_work_and_work_with_nothing_to_do_draw_none(monkeypatch):
    def in_the_background():
        (thread := threading.Thread(target=work)).start()
        thread.join()

    assert drawn_on_a_terminal(work, monkeypatch) == ""
    with showing_progress():
        assert drawn_on_a_terminal(in_the_background, monkeypatch) == ""
        assert drawn_on_a_terminal(lambda: work(total=lambda: 0), monkeypatch) == ""


def test_a_log_gets_no_bar_and_nothing_is_counted_for_it(capsys):
    with showing_progress():
        work(total=lambda: pytest.fail("The total was asked for"))
    assert capsys.readouterr().err == ""
