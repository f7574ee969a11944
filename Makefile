PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: site serve test lint benchmark fuzz probe-php-wasm

site: $(VENV)/.has-posture
	$(BIN)/posture build

serve: $(VENV)/.has-posture
	$(BIN)/posture serve

test: $(VENV)/.has-test
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/pytest -n auto --dist worksteal

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(VENV)/.has-dev
	for script in benchmarks/*_speed.py; do $(BIN)/python $$script || exit; done

fuzz: $(VENV)/.has-fuzz
	for target in $$($(BIN)/python -c 'from fuzz.targets import TARGETS; print(*TARGETS)'); do \
		$(BIN)/python -m fuzz.run $$target -max_total_time=60 || exit; \
	done

# Installs about 470 MB and needs Node.js 24.18 to 25. Status 1 is a refutation, which the record keeps.
probe-php-wasm: PHP_WASM := node examples/php-wasm/launch.mjs
probe-php-wasm: $(VENV)/.has-posture
	cd examples/php-wasm && npm install --no-audit --no-fund
	$(BIN)/posture probe --payload php --note "$$($(PHP_WASM) --versions)" \
		--out evidence/php-wasm-node.json -- $(PHP_WASM) || test $$? -eq 1

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-posture: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	touch $@
