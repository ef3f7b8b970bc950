"""One run's name and folder. The folder holds all that the clean-up needs, even after a reboot."""

import json
import os
import secrets
import shlex
import sys
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TAG = "eks-gpu-acceptance"
"""The value of this tag is the run's name."""

_RECORD = "run.json"


def runs_folder() -> Path:
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state").absolute() / "eks-gpu"


def unfinished() -> list[str]:
    """The names of the runs whose clean-up has not been confirmed."""
    return sorted(path.parent.name for path in runs_folder().glob(f"*/{_RECORD}"))


def finish_command(name: str) -> str:
    home = os.environ.get("XDG_STATE_HOME")
    variables = [f"XDG_STATE_HOME={shlex.quote(str(runs_folder().parent))}"] if home else []
    command = shlex.join([sys.executable, "-m", "scripts.acceptance", "--finish", name])
    return " ".join(["cd", shlex.quote(str(ROOT)), "&&", *variables, command])


@dataclass
class Run:
    account: str
    region: str
    name: str = field(default_factory=lambda: f"acceptance-{secrets.token_hex(4)}")
    """The run's name, which is also its stack's."""
    started: float = field(default_factory=time.time)
    roles: list[str] = field(default_factory=list)
    """The IAM roles that Pulumi's state has held. IAM cannot be searched by tag."""

    @classmethod
    def load(cls, name: str) -> "Run":
        return cls(**json.loads((runs_folder() / name / _RECORD).read_text()))

    @property
    def cluster(self) -> str:
        return f"eks-gpu-{self.name}"

    @property
    def folder(self) -> Path:
        return runs_folder() / self.name

    def save(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = self.folder / f"{_RECORD}.new"
        draft.write_text(json.dumps(asdict(self)))
        draft.replace(self.folder / _RECORD)

    def mark_finished(self) -> None:
        (self.folder / _RECORD).unlink(missing_ok=True)
