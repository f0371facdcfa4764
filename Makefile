PYTHON ?= python3
BIN := .venv/bin
ROUNDS ?= 100000
KILLS ?= 300
FUZZ ?= 100000
LINKED_ROUNDS ?= 20000
TABLES ?= 200
# There are more workers than a small machine has cores, since tests spend time waiting.
SPREAD := -n 4 --dist loadgroup --no-loadscope-reorder
# Between them, these use every library.
QUICK := $(addprefix tests/,backup cli drivers files games locales poker staff stored typed \
	audit/test_calendar.py daemon/test_config.py daemon/test_daemon.py display/test_health.py \
	display/test_server.py floor/test_joining.py odds/test_commands.py surveillance/test_console.py)

.PHONY: demo floor-demo test test-repeats test-lowest lint odds bench soak linked-soak floor-soak pit-soak appliance screenshots freeze clean

demo: .venv/has-base
	$(BIN)/tablectl demo $(GAME) $(if $(RULES),--rules $(RULES))

floor-demo: .venv/has-floor
	$(BIN)/tablectl sim floor

test: .venv/has-test
	$(BIN)/python -m compileall -q controller drivers hardware-sim
	$(BIN)/pytest $(SPREAD) -m "not repeats"

test-repeats: .venv/has-test
	$(BIN)/pytest $(SPREAD) -m repeats

# Every library that the product uses is at its minimum, and the test tools are current.
test-lowest: .venv/lowest/ready
	.venv/lowest/bin/pytest $(SPREAD) $(QUICK)

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

odds: .venv/has-test
	ALL_ODDS=1 $(BIN)/pytest tests/odds tests/protection/test_best_play.py

# An installed package is compiled, and whole processes are timed.
bench: .venv/has-bench
	$(BIN)/python -m compileall -q controller drivers hardware-sim
	$(BIN)/python -m benchmarks $(ONLY)

soak: .venv/has-test
	$(BIN)/python -m tests.soak --rounds $(ROUNDS) --kills $(KILLS) --fuzz $(FUZZ) $(if $(SEED),--seed $(SEED))

linked-soak: .venv/has-test
	$(BIN)/python -m tests.linked_soak --rounds $(LINKED_ROUNDS) $(if $(SEED),--seed $(SEED))

floor-soak: .venv/has-test
	$(BIN)/python -m tests.floor_soak --tables $(TABLES)

pit-soak: .venv/has-test
	$(BIN)/python -m tests.pit_soak $(if $(SEED),--seed $(SEED))

appliance: .venv/has-test
	$(BIN)/python -u -m tests.appliance $(STAGES) $(if $(CUTS),--cuts $(CUTS)) $(if $(SEED),--seed $(SEED))

screenshots: .venv/has-test
	$(BIN)/python -m tests.screenshots docs/images

freeze: .venv/has-test
	$(BIN)/python -m tests.releases.freeze

clean:
	rm -rf .venv build dist *.egg-info

.venv/has-base: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -qq --disable-pip-version-check --editable .
	@touch $@

.venv/lowest/ready: .venv/has-base
	$(PYTHON) -m venv --clear .venv/lowest
	$(PYTHON) tests/minimums.py >.venv/lowest/minimums.txt
	.venv/lowest/bin/pip install -qq --disable-pip-version-check -r .venv/lowest/minimums.txt --editable '.[test]'
	@touch $@

.venv/has-%: .venv/has-base
	$(BIN)/pip install -qq --disable-pip-version-check --editable '.[$*]'
	@touch $@
