"""Facts about each GPU model, by the name that EC2 gives it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Gpu:
    compute_capability: str
    drivers: range = range(470, 1000)
    """The driver branches that can drive it."""
    mig_key: str | None = None
    """Its name in Bottlerocket's MIG table."""
    mig_profiles: str = ""

    @property
    def slices(self):
        return {profile: int(count) for profile, count in (entry.split(":") for entry in self.mig_profiles.split())}


def _since(branch):
    return range(branch, 1000)


GPUS = {
    "K80": Gpu("3.7", range(471)),
    "M60": Gpu("5.2", range(581)),
    "V100": Gpu("7.0", range(581)),
    "T4": Gpu("7.5"),
    "T4G": Gpu("7.5"),
    "A10G": Gpu("8.6"),
    "L4": Gpu("8.9", _since(525)),
    "L40S": Gpu("8.9", _since(535)),
    "A100": Gpu("8.0", _since(470), "a100.40gb", "1g.5gb:7 1g.10gb:4 2g.10gb:3 3g.20gb:2 4g.20gb:1 7g.40gb:1"),
    "A100-80": Gpu("8.0", _since(470), "a100.80gb", "1g.10gb:7 1g.20gb:4 2g.20gb:3 3g.40gb:2 4g.40gb:1 7g.80gb:1"),
    "H100": Gpu("9.0", _since(525), "h100.80gb", "1g.10gb:7 1g.20gb:4 2g.20gb:3 3g.40gb:2 4g.40gb:1 7g.80gb:1"),
    "H200": Gpu("9.0", _since(535), "h200.141gb", "1g.18gb:7 1g.35gb:4 2g.35gb:3 3g.71gb:2 4g.71gb:1 7g.141gb:1"),
    "B200": Gpu("10.0", _since(570), "b200.180gb", "1g.23gb:7 1g.45gb:4 2g.45gb:3 3g.90gb:2 4g.90gb:1 7g.180gb:1"),
    "B300": Gpu("10.3", _since(580), "b300.269gb", "1g.34gb:7 1g.67gb:4 2g.67gb:3 3g.135gb:2 4g.135gb:1 7g.269gb:1"),
    "GB200": Gpu("10.0", _since(570), None, "1g.23gb:7 1g.47gb:4 2g.47gb:3 3g.93gb:2 4g.93gb:1 7g.186gb:1"),
    "GB300": Gpu("10.3", _since(580), None, "1g.35gb:7 1g.70gb:4 2g.70gb:3 3g.139gb:2 4g.139gb:1 7g.278gb:1"),
    "RTX PRO 4500": Gpu("12.0", _since(595), "rtxpro4500.32gb", "1g.16gb:2 2g.32gb:1"),
    "RTX PRO 6000": Gpu("12.0", _since(580), "rtxpro6000.96gb", "1g.24gb:4 2g.48gb:2 4g.96gb:1"),
}


def gpu_of(machine):
    """None where the machine has no NVIDIA GPU."""
    if not machine.gpu_count:
        return None
    model = (machine.gpu_model or "").upper().replace("SERVER ", "")
    return GPUS.get("A100-80" if model == "A100" and machine.gpu_memory_mib > 40960 else model)


def drives(version, gpu):
    return gpu is not None and int(version.split(".")[0]) in gpu.drivers
