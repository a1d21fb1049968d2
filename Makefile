PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint team requirements

run: .venv/runs
	$(BIN)/parley up

# Many tests wait for other processes, so three workers keep two cores busy.
test: .venv/tests
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

lint: .venv/tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# After a change to a kind's roster.yaml or kind.yaml. It replaces agents.yaml.
team: .venv/runs
	$(BIN)/python -m parley_cli.team_files

# After a change to the dependencies in pyproject.toml.
requirements:
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make requirements" pyproject.toml -o requirements.txt

.venv/runs: pyproject.toml requirements.txt
	@test -x $(BIN)/python || $(PYTHON) -I parley/systems.py
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	touch $@

.venv/tests: .venv/runs
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt -e ".[dev]"
	touch $@
