"""A pod as its kubelet knows it, and the status that the kubelet reports."""

import base64
import posixpath
import re
import secrets
import time
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class State:
    """One container's state: waiting, running or terminated."""

    status: str
    log: str = ""
    reason: str = ""
    message: str = ""
    code: int = 0
    warning: tuple[str, str] | None = None
    """The reason and message of the event that the kubelet posts."""
    started: float | None = field(default=None, compare=False)
    ended: float | None = field(default=None, compare=False)


RUNNING = State("running")
DONE = State("terminated", reason="Completed")
CREATING = State("waiting", reason="ContainerCreating")
INITIALIZING = State("waiting", reason="PodInitializing")
KILLED = State("terminated", reason="Error", code=137)
LOST_AT_BOOT = State("terminated", reason="Unknown", code=255)


def running(log):
    return State("running", log)


def crashed(log, code=1):
    return State("terminated", log + "\n", "Error", code=code)


def start_error(cause):
    message = (
        "failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: "
        f"unable to start container process: error during container init: {cause}: unknown"
    )
    return State("terminated", "", "StartError", message, 128, ("Failed", f"Error: {message}"))


def stuck(reason, message):
    """The pod cannot be set up. Only an event says why."""
    return State("waiting", reason="ContainerCreating", warning=(reason, message))


def pull_error(image, cause):
    error = f'failed to pull and unpack image "{image}": failed to resolve reference "{image}": {cause}'
    message = f'Back-off pulling image "{image}": ErrImagePull: {error}'
    return State(
        "waiting", "", "ImagePullBackOff", message, warning=("Failed", f'Failed to pull image "{image}": {error}')
    )


def timestamp(moment=None):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(moment))


def command_of(container):
    return [*container.get("command", []), *container.get("args", [])]


class Pod:
    def __init__(self, manifest):
        self.manifest = manifest
        metadata = manifest["metadata"]
        self.name, self.namespace, self.uid = metadata["name"], metadata["namespace"], metadata["uid"]
        self.path = f"/api/v1/namespaces/{self.namespace}/pods/{self.name}"
        # Not from `random`: Hypothesis seeds that, and two sandboxes would then choose the same addresses.
        self.address = f"127.{1 + secrets.randbelow(254)}.{secrets.randbelow(256)}.{1 + secrets.randbelow(254)}"
        """Each pod has a loopback address of its own, so that two can listen on the same port."""
        self.spec = manifest["spec"]
        self.inits = self.spec.get("initContainers", [])
        self.containers = self.spec["containers"]
        self.devices = {}
        for container in self.containers:
            for resource, amount in container.get("resources", {}).get("limits", {}).items():
                if "/" in resource and int(amount):
                    self.devices[resource] = self.devices.get(resource, 0) + int(amount)
        self.gpus = sum(amount for resource, amount in self.devices.items() if resource.startswith("nvidia.com/"))
        self.units = []
        self.admitted_at = time.time()
        self.states = {}
        self.failures = {}
        """The last failed run of each container."""
        self.restarts = 0
        self.backoffs = 0
        self.cut_short = None
        """The state in which its containers were ended from outside, until they restart."""
        self.verdict = None
        """The reason and message with which the kubelet failed the pod."""
        self.process = None
        self.memory = {}
        """What its simulated programs read at their start."""
        self.settled_as = None
        """Until its manifest is another than this, the pod needs no attention."""
        self.reported = None
        self.recorded = set()
        self._transitions = {}

    def enter(self, states):
        """Takes these states, and notes when each container started and ended."""
        now, timed = time.time(), {}
        for name, state in states.items():
            old = self.states.get(name, CREATING)
            if state.status == "waiting":
                timed[name] = state
            elif old.status == "terminated" and state == old:
                timed[name] = old
            else:
                started = old.started if old.status == "running" else now
                timed[name] = replace(state, started=started, ended=now if state.status == "terminated" else None)
        self.states = timed

    def end_all(self, state):
        self.enter({each["name"]: DONE for each in self.inits} | {each["name"]: state for each in self.containers})

    @property
    def labels(self):
        return self.manifest["metadata"].get("labels", {})

    @property
    def deleting(self):
        return "deletionTimestamp" in self.manifest["metadata"]

    @property
    def ready(self):
        return bool(self.states) and all(self._is(container, "running") for container in self.containers)

    def is_of(self, kind):
        return any(owner["kind"] == kind for owner in self.manifest["metadata"].get("ownerReferences", []))

    def env(self, container):
        values = {}
        for entry in container.get("env", []):
            if reference := entry.get("valueFrom", {}).get("fieldRef"):
                values[entry["name"]] = self.field(reference["fieldPath"])
            else:
                values[entry["name"]] = expand(entry.get("value", ""), values)
        return values

    def field(self, path):
        if path in ("status.hostIP", "status.podIP"):
            return self.address if path == "status.podIP" else "127.0.0.1"
        section, name, key = re.fullmatch(r"(\w+)\.(\w+)(?:\['(.*)'\])?", path).groups()
        value = self.manifest[section].get(name, "")
        return (value or {}).get(key, "") if key else value

    def mounts(self, container):
        volumes = {volume["name"]: volume for volume in self.spec.get("volumes", [])}
        return [(mount, volumes[mount["name"]]) for mount in container.get("volumeMounts", [])]

    def host_path(self, container, path):
        """The host's directory that is mounted at `path`."""
        for mount, volume in self.mounts(container):
            if posixpath.normpath(mount["mountPath"]) == path and "hostPath" in volume:
                return posixpath.normpath(volume["hostPath"]["path"])
        return None

    def will_restart(self, container):
        state, policy = self.states.get(container["name"], CREATING), self.spec["restartPolicy"]
        if state.status != "terminated" or policy == "Never" or self.verdict or self.deleting:
            return False
        return state.code != 0 or (policy == "Always" and container in self.containers)

    @property
    def phase(self):
        if self.verdict:
            return "Failed"
        if not self.states:
            return "Pending"
        ended = [c for c in self.inits + self.containers if self._is(c, "terminated") and not self.will_restart(c)]
        if any(self.states[container["name"]].code for container in ended):
            return "Failed"
        if all(container in ended for container in self.containers):
            return "Succeeded"
        unstarted = [c for c in self.containers if self._is(c, "waiting") and c["name"] not in self.failures]
        return "Pending" if unstarted else "Running"

    @property
    def finished(self):
        return self.phase in ("Succeeded", "Failed")

    def _is(self, container, status):
        return self.states[container["name"]].status == status

    def status(self):
        status = {"phase": self.phase, "startTime": timestamp(self.admitted_at), "hostIP": "127.0.0.1"}
        if self.verdict:
            status["reason"], status["message"] = self.verdict
        if not self.states:
            return status
        initialized = all(self.states[container["name"]].reason == "Completed" for container in self.inits)
        conditions = {"Initialized": initialized, "ContainersReady": self.ready, "Ready": self.ready}
        for name, holds in conditions.items():
            if name not in self._transitions or self._transitions[name]["status"] != str(holds):
                self._transitions[name] = {"type": name, "status": str(holds), "lastTransitionTime": timestamp()}
        return status | {
            "podIP": self.address,
            "conditions": list(self._transitions.values()),
            "initContainerStatuses": [self._container_status(container) for container in self.inits],
            "containerStatuses": [self._container_status(container) for container in self.containers],
        }

    def _container_status(self, container):
        name = container["name"]
        state, failure = self.states[name], self.failures.get(name)
        if self.will_restart(container):
            message = f"back-off 10s restarting failed container={name} pod={self.name}_{self.namespace}({self.uid})"
            state = State("waiting", reason="CrashLoopBackOff", message=message)
        return {
            "name": name,
            "image": container["image"],
            "imageID": "",
            "ready": state == DONE if container in self.inits else state.status == "running",
            "started": state.status == "running",
            "restartCount": self.restarts if failure else 0,
            "state": self._render(container, state),
            "lastState": self._render(container, failure) if failure else {},
        }

    def _render(self, container, state):
        if state.status == "waiting":
            return {"waiting": {"reason": state.reason, "message": state.message}}
        details = {"startedAt": timestamp(state.started)}
        if state.status == "terminated":
            message = state.message
            if not message and state.code and container.get("terminationMessagePolicy") == "FallbackToLogsOnError":
                message = "".join(state.log.splitlines(keepends=True)[-80:]).encode()[-2048:].decode(errors="replace")
            details |= {"exitCode": state.code, "reason": state.reason, "message": message}
            details["finishedAt"] = timestamp(state.ended)
        return {state.status: details}

    def log(self, name, previous):
        """Raises LookupError with the kubelet's words where there is none."""
        place = f'container "{name}" in pod "{self.name}"'
        state = self.failures.get(name) if previous else self.states.get(name, CREATING)
        if state is None:
            raise LookupError(f"previous terminated {place} not found")
        if state.status == "waiting":
            raise LookupError(f"{place} is waiting to start: {state.reason}")
        return self.process.log() if self.process and state.status == "running" else state.log


def expand(text, variables):
    """Kubernetes's own substitution of $(NAME), in which $$ is a dollar sign."""
    return re.sub(r"\$\$|\$\(([^)]*)\)", lambda m: "$" if m[1] is None else variables.get(m[1], m[0]), text)


def config_map_files(source, config_map):
    """The files of a ConfigMap volume, by relative path."""
    binary = {key: base64.b64decode(value) for key, value in (config_map or {}).get("binaryData", {}).items()}
    data = (config_map or {}).get("data", {}) | binary
    if "items" in source:
        return {item["path"]: data[item["key"]] for item in source["items"] if item["key"] in data}
    return data
