import contextlib
import io
import json

from eks_gpu.cli import main


def run(folder, content, *options):
    """The exit status and the output of `eks-gpu plan` for a file with that content."""
    path = folder / "Pulumi.dev.yaml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        status = main(["plan", str(path), *options])
    return status, output.getvalue()


def _not_json(word):
    raise AssertionError(f"{word} is not JSON")


def planned(folder, content):
    status, text = run(folder, content, "--json")
    plan = json.loads(text, parse_constant=_not_json)
    assert status == any(found["severity"] == "error" for found in plan["findings"])
    return plan
