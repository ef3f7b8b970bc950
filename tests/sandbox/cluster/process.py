"""A `python3` container, run as a real process in a scratch directory."""

import os
import posixpath
import re
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from .api import ApiError
from .pods import CREATING, KILLED, RUNNING, State, command_of, config_map_files, expand, start_error

MESSAGE_LIMIT = 4096
# A process that lives longer than this is waiting for something, so it gives up its place to the next.
SLOT_SECONDS = 2
DAEMON_SAMPLE_MILLISECONDS = 1000
UNITS = {"": 1, "k": 10**3, "M": 10**6, "G": 10**9, "Ki": 2**10, "Mi": 2**20, "Gi": 2**30}


def tethered(command):
    """The command, made to die with the thread that starts it."""
    setpriv = shutil.which("setpriv")
    if not setpriv:
        raise RuntimeError("the sandbox needs setpriv, from util-linux")
    return [setpriv, "--pdeathsig=KILL", *command]


@dataclass
class Run:
    """One process's record. Its peak memory is sampled: the kernel's figure at exit includes its parent's."""

    pod: str
    node: str
    command: list[str]
    started: float
    pid: int
    ended: float | None = None
    exit_code: int | None = None
    peak_rss_bytes: int = 0
    log: str = ""
    message: str = ""


class Process:
    def __init__(self, node, pod, container, gpu_environment):
        self.state = CREATING
        self._kubelet = node.kubelet
        self._volumes = node.volumes_of(pod)
        self._pod = pod
        self._container = container
        self._gpu_environment = gpu_environment
        self._root = Path(tempfile.mkdtemp(prefix="pod-", dir=node.kubelet.directory))
        self._kill_at = None
        self._handle = None
        self._lock = threading.Lock()
        # One of these runs on every node for life, so it takes no slot and is seldom looked at.
        self._is_daemon = pod.is_of("DaemonSet")
        self._thread = threading.Thread(target=self._live, daemon=True)
        self._thread.start()

    def stop(self, grace):
        """SIGTERM now, and SIGKILL after `grace` seconds."""
        self._kill_at = min(self._kill_at or float("inf"), time.monotonic() + grace)
        if self._is_daemon:
            self.signal(signal.SIGTERM if grace else signal.SIGKILL)

    def signal(self, number):
        with self._lock, suppress(ProcessLookupError):
            if self._handle is not None:
                signal.pidfd_send_signal(self._handle, number)

    def join(self):
        self._thread.join()

    def log(self):
        with suppress(FileNotFoundError):
            return (self._root / ".log").read_text(errors="replace")
        return self.state.log

    def _live(self):
        while not self._kubelet.may_start.wait(0.05) and self._kill_at is None:
            pass
        self._has_slot = not self._is_daemon and self._kubelet.slots.acquire()
        try:
            self.state = self._run() if self._kill_at is None else KILLED
        except (ApiError, OSError) as error:
            self.state = start_error(error)
        finally:
            self._free_slot()
            shutil.rmtree(self._root, ignore_errors=True)
            self._kubelet.touch(self._pod.spec["nodeName"])

    def _free_slot(self):
        if self._has_slot:
            self._has_slot = False
            self._kubelet.slots.release()

    def _run(self):
        pod, container = self._pod, self._container
        self._mount()
        message_file = self._inside(container["terminationMessagePath"])
        _write(message_file, "")
        declared = pod.env(container)
        command = [expand(word, declared) for word in command_of(container)]
        environment = {
            "PATH": str(self._inside("/usr/bin")),
            "LANG": "C.UTF-8",
            "HOSTNAME": pod.name,
            "KUBERNETES_SERVICE_HOST": "127.0.0.1",
            "KUBERNETES_SERVICE_PORT": str(self._kubelet.service_port),
            **{name: self._relocate(value) for name, value in declared.items()},
            **self._gpu_environment,
        }
        directory = self._inside(container.get("workingDir", "/"))
        directory.mkdir(parents=True, exist_ok=True)
        with (self._root / ".log").open("w") as log:
            child = subprocess.Popen(
                tethered([os.path.realpath(sys.executable), "-S", *map(self._relocate, command[1:])]),
                cwd=directory,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        run = Run(f"{pod.namespace}/{pod.name}", pod.spec["nodeName"], command, time.time(), child.pid)
        self._handle = os.pidfd_open(child.pid)
        self._kubelet.runs.append(run)
        self.state = RUNNING
        self._kubelet.touch(run.node)
        out_of_memory = self._supervise(child, run)
        run.log, run.message = self.log(), message_file.read_bytes()[-MESSAGE_LIMIT:].decode(errors="replace")
        run.ended, run.exit_code = time.time(), child.returncode if child.returncode >= 0 else 128 - child.returncode
        reason = "OOMKilled" if out_of_memory else "Error" if run.exit_code else "Completed"
        return State("terminated", run.log, reason, run.message, 137 if out_of_memory else run.exit_code)

    def _supervise(self, child, run):
        """Waits for the end, and says whether the memory limit brought it."""
        limit = _bytes(self._container.get("resources", {}).get("limits", {}).get("memory"))
        asked = False
        ending = select.poll()
        ending.register(self._handle, select.POLLIN)
        while not ending.poll(self._sample_milliseconds()):
            if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text()):
                run.peak_rss_bytes = int(peak[1]) * 1024
            if time.time() - run.started > SLOT_SECONDS:
                self._free_slot()
            if run.peak_rss_bytes > limit or (self._kill_at and time.monotonic() >= self._kill_at):
                break
            if self._kill_at and not asked:
                asked = True
                os.kill(child.pid, signal.SIGTERM)
        with self._lock:
            os.close(self._handle)
            self._handle = None
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)  # A container's processes all end with its first.
        child.wait()
        return run.peak_rss_bytes > limit

    def _sample_milliseconds(self):
        if self._is_daemon and not self._kill_at:
            return DAEMON_SAMPLE_MILLISECONDS
        return 20 if self._has_slot else 50

    def _inside(self, path):
        return self._root / posixpath.normpath(f"/{path}").lstrip("/")

    def _relocate(self, value):
        """There is no mount namespace, so a path into a volume is moved to where the volume really is."""
        mounts = [mount["mountPath"].rstrip("/") for mount in self._container.get("volumeMounts", [])]
        whole = {self._container["terminationMessagePath"], *mounts, *map(posixpath.dirname, mounts)} - {"/"}
        inside = value.rstrip("/") in whole or value.startswith(tuple(f"{mount}/" for mount in mounts))
        return f"{self._root}{value}" if inside else value

    def _mount(self):
        for mount, volume in self._pod.mounts(self._container):
            files = {}
            for source in volume.get("projected", {}).get("sources", [volume]):
                files |= self._files(source)
            target = self._inside(mount["mountPath"])
            if mount.get("subPath") in files:
                _write(target, files[mount["subPath"]])
                continue
            if "emptyDir" in volume:  # It outlasts the container, and a reboot.
                kept = self._volumes / volume["name"]
                kept.mkdir(parents=True, exist_ok=True)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.symlink_to(kept)
            target.mkdir(parents=True, exist_ok=True)
            for name, text in files.items():
                _write(target / name, text)

    def _files(self, source):
        pod = self._pod
        if reference := source.get("configMap"):
            return config_map_files(reference, self._kubelet.config_maps.get(reference["name"], pod.namespace))
        if downward := source.get("downwardAPI"):
            return {item["path"]: str(pod.field(item["fieldRef"]["fieldPath"])) for item in downward["items"]}
        if token := source.get("serviceAccountToken"):
            account = f"/api/v1/namespaces/{pod.namespace}/serviceaccounts/{pod.spec['serviceAccountName']}"
            bound = {"apiVersion": "v1", "kind": "Pod", "name": pod.name, "uid": pod.uid}
            request = {"spec": {"boundObjectRef": bound, "expirationSeconds": token["expirationSeconds"]}}
            return {token["path"]: self._kubelet.api.request("POST", f"{account}/token", request)["status"]["token"]}
        return {}


def _write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def _bytes(quantity):
    match = re.fullmatch(r"(\d+)([kMG]|[KMG]i|)", quantity or "")
    return int(match[1]) * UNITS[match[2]] if match else float("inf")
