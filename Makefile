PYTHON ?= python3
STACK ?= staging
FAULT ?=
WORKERS ?= 3

BIN := .venv/bin
READY := .venv/ready

# Without bytecode, every Pulumi command would compile the provider SDKs again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup test lint unit integration demo bench generate
.NOTPARALLEL:

setup: $(READY)

$(READY): requirements-dev.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=...")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --requirement requirements-dev.txt
	touch $@

test: lint unit integration

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

unit: $(READY)
	$(BIN)/pytest tests/unit --quiet --numprocesses 2

integration: $(READY)
	$(BIN)/python -m tests.sandbox.toolchain
	$(BIN)/pytest tests/integration --quiet --numprocesses $(WORKERS) --dist worksteal

demo: $(READY)
	@$(BIN)/python -m tests.integration.demo --stack "$(STACK)" --fault "$(FAULT)"

bench: $(READY)
	$(BIN)/python -m tests.integration.bench

generate: $(READY)
	$(BIN)/python -m scripts.reference
	$(BIN)/python -m scripts.stack_schema
	$(BIN)/python -m scripts.troubleshooting
