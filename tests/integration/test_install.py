"""The library as someone else gets it: installed, and used far from this checkout."""

import json
import shutil
import zipfile
from pathlib import Path

from .docs import example, runs
from .helpers import CLUSTER, ROOT
from .installation import environment_with_the_dependencies, install, run, wheel

PROGRAM = example("README.md", "eks-gpu") + 'import eks_gpu\npulumi.export("source", eks_gpu.__file__)\n'


def git_url(folder):
    """A repository of the work tree as it is now, committed or not."""
    repository = folder / "repository"
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    shutil.copy(ROOT / ".gitignore", repository)
    run("git", "init", "--quiet", cwd=repository)
    run("git", "add", ".", cwd=repository)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "All", cwd=repository)
    return f"git+{repository.as_uri()}"


def test_the_wheel_holds_the_package_and_nothing_else(tmp_path):
    with zipfile.ZipFile(wheel(tmp_path)) as archive:
        names = archive.namelist()
        (licence,) = [name for name in names if name.endswith(".dist-info/licenses/LICENSE")]
        assert b"Apache License" in archive.read(licence)
    assert {"eks_gpu/py.typed", "eks_gpu/catalog/instances.csv", "eks_gpu/probe/__main__.py"} <= set(names)
    assert {name.partition("/")[0] for name in names} == {"eks_gpu", licence.partition("/")[0]}


@runs(("README.md", "eks-gpu", 0))
def test_a_copy_installed_from_git_plans_and_deploys(sandbox, tmp_path):
    """`test_day_two.py` plans and deploys with a copy installed from the wheel."""
    python, packages = environment_with_the_dependencies(tmp_path / "venv")
    assert run(python, "-c", "import importlib.util as u; print(u.find_spec('eks_gpu'))", cwd=tmp_path) == "None\n"
    install(python, git_url(tmp_path))

    file = shutil.copy(ROOT / "stacks/Pulumi.dev.yaml", tmp_path)
    plan = json.loads(run(python.with_name("eks-gpu"), "plan", file, "--json", cwd=tmp_path))
    assert plan["groups"]["dev"]["ami_type"] == "AL2023_x86_64_NVIDIA"

    sandbox.aws.create_cluster(CLUSTER, "1.35")
    stack = sandbox.stack("installed", program=PROGRAM, python=python)
    stack.up().check()
    outputs = stack.outputs()
    assert outputs["validation"]["status"] == "passed"
    assert Path(outputs["source"]) == packages / "eks_gpu/__init__.py"
