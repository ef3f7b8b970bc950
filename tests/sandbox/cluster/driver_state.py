"""The files through which a node's faults and Xids reach the stand-in driver, in processes that already run."""

import shutil
import tempfile
from pathlib import Path


class DriverState:
    def __init__(self, parent):
        self.directory = Path(tempfile.mkdtemp(prefix="node-", dir=parent))
        self._fault = None
        (self.directory / "xids").touch()

    def set_fault(self, name, gpu):
        text = " ".join(str(word) for word in (name, gpu) if word is not None)
        if text != self._fault:
            self._fault = text
            draft = self.directory / "fault.new"
            draft.write_text(text)
            draft.replace(self.directory / "fault")

    def add_xid(self, number, gpu):
        with (self.directory / "xids").open("a") as xids:
            xids.write(f"{number} {gpu}\n")

    def remove(self):
        shutil.rmtree(self.directory, ignore_errors=True)
