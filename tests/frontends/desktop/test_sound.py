"""Listens to the window, through a PulseAudio server of its own that has no loudspeaker."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import numpy as np
import pytest

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["pulseaudio", "parec", "pactl"])) and not os.environ.get("CI"),
    reason="needs pulseaudio and its tools",
)


def streams():
    listing = ["pactl", "list", "short", "sink-inputs"]
    done = subprocess.run(listing, capture_output=True, text=True)
    return None if done.returncode else len(done.stdout.splitlines())


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def server(ui, monkeypatch):
    # A socket's path must be short.
    with TemporaryDirectory() as folder:
        monkeypatch.setenv("PULSE_SERVER", f"unix:{folder}/socket")
        # As on a system without libopenal.
        monkeypatch.setenv("PYGLET_AUDIO", "pulse")
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
        command += ["-L", "module-null-sink"]
        command += ["-L", f"module-native-protocol-unix auth-anonymous=1 socket={folder}/socket"]
        private = os.environ | {"HOME": folder, "XDG_RUNTIME_DIR": folder}
        with subprocess.Popen(command, env=private, stderr=subprocess.DEVNULL) as process:
            try:
                wait_for(lambda: streams() == 0)
                ui.prefer(shuffle_sound=False)
                ui.deal("klondike", stock="draw1-unlimited")
                del ui.app.assets.speaker.play
                yield process
            finally:
                ui.app.assets.speaker.close()
                process.kill()


@contextmanager
def recording(file):
    command = ["parec", "-d", "null.monitor", "--channels=1", "--format=s16le", "--latency-msec=20"]
    with file.open("wb") as sink, subprocess.Popen(command, stdout=sink) as recorder:
        try:
            wait_for(lambda: file.stat().st_size)
            yield
        finally:
            recorder.terminate()


def loudness_of_a_card(ui, file):
    with recording(file):
        ui.click("stock")
        wait_for(streams)
        wait_for(lambda: streams() == 0)
    return float(np.linalg.norm(np.fromfile(file, np.int16) / 2**15))


def test_the_300th_card_sounds_like_the_first(ui, server, tmp_path):
    first = loudness_of_a_card(ui, tmp_path / "first")
    for _ in range(298):
        ui.click("stock")
        time.sleep(0.02)
    wait_for(lambda: streams() == 0)
    last = loudness_of_a_card(ui, tmp_path / "last")
    assert len(ui.moves) == 300
    assert first > 0.5 and last == pytest.approx(first, rel=0.1)


def test_play_goes_on_while_the_sound_server_is_stalled(ui, server, tmp_path):
    loudness_of_a_card(ui, tmp_path / "before")
    server.send_signal(signal.SIGSTOP)
    for _ in range(20):
        ui.click("stock")
    assert len(ui.moves) == 21
    server.send_signal(signal.SIGCONT)
    assert loudness_of_a_card(ui, tmp_path / "after") > 0.5
