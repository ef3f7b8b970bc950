"""The AMIs that AWS and Canonical publish, as EC2 images and as SSM parameters.

Names and paths are the real ones. Ids, commits, patch numbers and the newest release of each family are made up.
"""

import hashlib
import json
import re
from dataclasses import dataclass
from itertools import product

from ..machine import Image
from .endpoint import ACCOUNT, AwsError, matches

KUBERNETES = [f"1.{minor}" for minor in range(30, 38)]
PATCH = {"1.30": 14, "1.31": 13, "1.32": 9}
RELEASES = {
    "al2": ["20240307", "20240828", "20240910", "20241109", "20250224", "20251007", "20251209"],
    "al2023": ["20240928", "20250410", "20251120", "20260209", "20260714", "20260917", "20261210"],
    "bottlerocket": ["1.24.1", "1.34.0", "1.38.0", "1.40.0", "1.50.0", "1.54.0", "1.62.1", "1.63.0", "1.66.0"],
    "ubuntu": ["20260115", "20260714", "20261210"],
}
OWNERS = {"al2": "602401143452", "al2023": "602401143452", "bottlerocket": "651937483462", "ubuntu": "099720109477"}
UBUNTU = {"22.04": ("jammy", "1.29", "gp2"), "24.04": ("noble", "1.31", "gp3"), "26.04": ("resolute", "1.36", "gp3")}
AMAZON_LINUX = {
    "AL2_x86_64": ("x86_64", "amazon-linux-2", "amazon-eks-node"),
    "AL2_x86_64_GPU": ("x86_64", "amazon-linux-2-gpu", "amazon-eks-gpu-node"),
    "AL2_ARM_64": ("arm64", "amazon-linux-2-arm64", "amazon-eks-arm64-node"),
    **{
        f"AL2023_{spelt}_{kind.upper()}": (
            arch,
            f"amazon-linux-2023/{arch}/{kind}",
            f"amazon-eks-node-al2023-{arch}-{kind}",
        )
        for (arch, spelt), kind in product([("x86_64", "x86_64"), ("arm64", "ARM_64")], ["standard", "nvidia"])
    },
}


@dataclass(frozen=True)
class Ami:
    image: Image
    architecture: str
    owner: str
    serial: int
    """Its place in the order of publication."""
    release: str = ""
    """As EKS spells it."""

    @property
    def kubernetes_version(self):
        """Its kubelet's, where the name tells."""
        match = re.search(r"[-_](1\.\d\d)(?![\d.])", self.image.name)
        return match and match[1]


class Images:
    def __init__(self):
        self.by_id = {}
        self._by_type = {}
        self._parameters = {}
        for family, releases in RELEASES.items():
            for release in releases:
                self.publish(family, release)

    def publish(self, family, release):
        """Make a date (an OS version on Bottlerocket) the family's newest release, for every variant."""
        for kubernetes in KUBERNETES:
            if family == "ubuntu":
                self._publish_ubuntu(kubernetes, release)
            elif family == "bottlerocket":
                self._publish_bottlerocket(kubernetes, release)
            elif family == "al2023" or kubernetes <= "1.32":
                self._publish_amazon_linux(family, kubernetes, release)

    def register(self, name, architecture, owner=ACCOUNT, release="", **contents):
        image = Image(f"ami-{_digest(name, 17)}", name, **contents)
        self.by_id[image.id] = Ami(image, architecture, owner, len(self.by_id), release)
        return self.by_id[image.id]

    def releases(self, ami_type, kubernetes):
        """Oldest first."""
        return self._by_type.get((ami_type, kubernetes), [])

    def _publish_amazon_linux(self, family, kubernetes, date):
        for ami_type, (architecture, directory, prefix) in AMAZON_LINUX.items():
            if not ami_type.startswith(f"{family.upper()}_"):
                continue
            name, release = f"{prefix}-{kubernetes}-v{date}", f"{kubernetes}.{PATCH.get(kubernetes, 6)}-{date}"
            ami = self.register(name, architecture, OWNERS[family], release)
            self._by_type.setdefault((ami_type, kubernetes), []).append(ami)
            leaves = {"image_id": ami.image.id, "image_name": name, "release_version": release}
            for pin in ("recommended", name):
                path = f"/aws/service/eks/optimized-ami/{kubernetes}/{directory}/{pin}"
                self._parameters[path] = json.dumps(leaves)
                self._parameters.update({f"{path}/{leaf}": value for leaf, value in leaves.items()})

    def _publish_bottlerocket(self, kubernetes, version):
        release = f"{version}-{_digest(version, 8)}"
        architectures = [("x86_64", "x86_64", "x86_64"), ("arm64", "ARM_64", "aarch64")]
        for (architecture, spelt, named), flavour in product(architectures, ["", "-fips", "-nvidia", "-nvidia-fips"]):
            variant = f"aws-k8s-{kubernetes}{flavour}"
            name = f"bottlerocket-{variant}-{named}-v{release}"
            ami = self.register(name, architecture, OWNERS["bottlerocket"], release)
            ami_type = f"BOTTLEROCKET_{spelt}{flavour.upper().replace('-', '_')}"
            self._by_type.setdefault((ami_type, kubernetes), []).append(ami)
            for pin in ("latest", version, release):
                path = f"/aws/service/bottlerocket/{variant}/{architecture}/{pin}"
                self._parameters.update({f"{path}/image_id": ami.image.id, f"{path}/image_version": release})

    def _publish_ubuntu(self, kubernetes, serial):
        for (version, (codename, oldest, disk)), arch, kind in product(
            UBUNTU.items(), ["amd64", "arm64"], ["eks", "eks-pro"]
        ):
            if kubernetes < oldest:
                continue
            storage = "hvm-ssd-gp3" if disk == "gp3" else "hvm-ssd"
            name = f"ubuntu-{kind}/k8s_{kubernetes}/images/{storage}/ubuntu-{codename}-{version}-{arch}-server-{serial}"
            ami = self.register(name, "x86_64" if arch == "amd64" else arch, OWNERS["ubuntu"])
            for pin in ("current", serial):
                path = f"/aws/service/canonical/ubuntu/{kind}/{version}/{kubernetes}/stable/{pin}/{arch}"
                self._parameters[f"{path}/hvm/ebs-{disk}/ami-id"] = ami.image.id

    def get_parameter(self, region, params):
        name = params["Name"]
        if name not in self._parameters:
            raise AwsError("ParameterNotFound", "")
        return {"Parameter": {"Name": name, "Type": "String", "Value": self._parameters[name], "Version": 1}}

    def describe_images(self, region, params):
        ids, filters = params.get("ImageIds"), params.get("Filters")
        if missing := [image_id for image_id in ids or () if image_id not in self.by_id]:
            raise AwsError("InvalidAMIID.NotFound", f"The image id '[{missing[0]}]' does not exist")
        aliases = {"self": [ACCOUNT], "amazon": OWNERS.values()}
        owners = {owner for asked in params.get("Owners", ()) for owner in aliases.get(asked, [asked])}
        found = [
            _describe(ami)
            for ami in (map(self.by_id.get, ids) if ids else self.by_id.values())
            if (not owners or ami.owner in owners) and matches(filters, _filterable(ami))
        ]
        return {"Images": found}


def _filterable(ami):
    return {"image-id": ami.image.id, "name": ami.image.name, "architecture": ami.architecture, "state": "available"}


def _describe(ami):
    root = "/dev/sda1" if "ubuntu" in ami.image.name.lower() else "/dev/xvda"
    devices = {root: 4, "/dev/xvdb": 18} if "bottlerocket" in ami.image.name else {root: 20}
    return {
        "ImageId": ami.image.id,
        "Name": ami.image.name,
        "Architecture": ami.architecture,
        "OwnerId": ami.owner,
        "State": "available",
        "CreationDate": f"2026-01-01T{ami.serial // 3600:02}:{ami.serial // 60 % 60:02}:{ami.serial % 60:02}.000Z",
        "RootDeviceType": "ebs",
        "RootDeviceName": root,
        "BlockDeviceMappings": [{"DeviceName": name, "Ebs": {"VolumeSize": size}} for name, size in devices.items()],
    }


def _digest(text, length):
    return hashlib.sha256(text.encode()).hexdigest()[:length]
