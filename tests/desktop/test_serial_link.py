import json
import os
import select
import subprocess
import sys

import pytest

from tetris_desktop import serial_link
from tetris_desktop.cli import main

needs_pty = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs pseudo-terminals")


@needs_pty
def test_two_desktops_play_over_serial_ports(tmp_path):
    script = tmp_path / "presses.txt"
    script.write_text("".join(f"{ms} up\n" for ms in range(1000, 4000, 500)) + "4000 stop\n")
    ptys = [os.openpty() for _ in range(2)]
    command = [sys.executable, "-m", "tetris_desktop", "play", "--mode", "link", "--board"]
    command += ["pybadge", "--script", script, "--link"]
    players = [
        subprocess.Popen([*command, os.ttyname(port)], stdout=subprocess.PIPE) for _, port in ptys
    ]
    (one, _), (other, _) = ptys
    while any(player.poll() is None for player in players):
        for end in select.select([one, other], [], [], 0.05)[0]:
            os.write(one + other - end, os.read(end, 256))
    for descriptor in (*ptys[0], *ptys[1]):
        os.close(descriptor)
    for player in players:
        result = json.loads(player.communicate()[0].splitlines()[-1])
        assert (result["mode"], result["screen"]) == ("link", "play") and result["pieces"]


@needs_pty
def test_a_port_that_goes_away_is_silent_until_it_is_back(tmp_path, monkeypatch):
    monkeypatch.setattr(serial_link, "_RETRY_S", 0)
    name = tmp_path / "adapter"
    link = None
    for _ in range(2):
        far, near = os.openpty()
        name.symlink_to(os.ttyname(near))
        link = link or serial_link.SerialLink(str(name))
        link.write(b"hello")
        assert select.select([far], [], [], 2)[0] and os.read(far, 9) == b"hello"
        os.close(far)
        os.close(near)
        name.unlink()
        link.write(b"lost")
        assert link.read(9) == b""


@pytest.mark.parametrize("port", ["no-such-port", "nonsense://x", ""])
def test_a_port_that_cannot_be_opened_is_named(tmp_path, capsys, port):
    script = tmp_path / "presses.txt"
    script.write_text("10 stop\n")
    assert main(["play", "--mode", "link", "--script", str(script), "--link", port]) == 1
    assert f"Cannot open {port} for --link" in capsys.readouterr().err
