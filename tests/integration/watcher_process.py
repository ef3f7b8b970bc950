"""Runs the real watcher as a kubelet would: again and again, with a new termination log and the same emptyDir."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from eks_gpu import probe

# The line shows that the watcher has read every GPU once more, which it otherwise does in silence.
PROGRAM = """
import os, sys
from probe import observer, watcher
vars(watcher).update({constants})
read = observer.Observer.read
def counted(self):
    read(self)
    with open({readings!r}, "a") as file:
        file.write(".")
observer.Observer.read = counted
os._exit(watcher.main(sys.argv[1:]))
"""


class WatcherProcess:
    def __init__(self, folder):
        self.log, self.file, self._readings = folder / "termination-log", folder / "report.json", folder / "readings"
        self.process = None

    def start(self, environment, **constants):
        """`constants` replace the watcher's own, to make it quicker."""
        self.kill()
        self.log.write_text("")
        self._readings.write_text("")
        program = PROGRAM.format(constants=constants, readings=str(self._readings))
        command = [sys.executable, "-S", "-c", program, self.log, self.file]
        self.process = subprocess.Popen(command, cwd=Path(probe.__file__).parents[1], env=environment)
        return self

    @property
    def readings(self):
        return len(self._readings.read_text())

    def stays(self, readings=1):
        """Waits for that many more readings, and fails if the watcher ends."""
        wanted, deadline = self.readings + readings, time.monotonic() + 30
        while self.readings < wanted:
            assert self.process.poll() is None, self.log.read_text()
            assert time.monotonic() < deadline, "the watcher has stopped reading"
            time.sleep(0.01)
        return self

    def message(self, status=0):
        assert self.process.wait(30) == status, self.log.read_text()
        return json.loads(self.log.read_text())

    def findings(self):
        """What the report says of each GPU besides its id, by index."""
        gpus = [{name: value for name, value in gpu.items() if name != "id"} for gpu in self.message()["gpus"]]
        return {index: gpu for index, gpu in enumerate(gpus) if gpu}

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_mib(self):
        return int(Path(f"/proc/{self.process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
