PYTHON ?= python3
BIN := .venv/bin
# Loading the settings makes a data folder. The checks get one that is not the real one.
SCRATCH := BLOCKFALL_DATA_DIR=.venv/scratch-data
SKIPPED := .venv/skipped-tests
# A data folder that is migrated once for a run, and not by each worker.
EMPTY := .venv/empty-data
EXTRACT := --add-location file --no-obsolete --no-wrap $(addprefix --ignore=,benchmarks node_modules tests)
IN_PROCESS := --ignore tests/browser --ignore tests/processes
JOBS := script-tests browser-tests process-tests sqlite-tests postgresql-tests
# Which tests those jobs run, as pytest's markers. tests/runs.py sets them.
PICK := not exhaustive

.PHONY: run dev quick quick-tests test test-all lint messages art bench screenshots
.PHONY: browser-tests process-tests sqlite-tests postgresql-tests script-tests wheel-tests

run: .venv/requirements.txt
	$(BIN)/python manage.py serve $(ARGS)

dev: .venv/requirements.txt
	BLOCKFALL_DEVELOPMENT=1 BLOCKFALL_DATA_DIR=.venv/dev-data \
		$(BIN)/python manage.py serve --host 127.0.0.1 $(ARGS)

# Compiling the project afresh for each tool would take a tenth of the time.
quick test test-all: export PYTHONDONTWRITEBYTECODE =
quick: .venv/requirements-dev.txt node_modules
	@$(MAKE) --no-print-directory --jobs=2 --output-sync lint quick-tests script-tests

quick-tests:
	$(BIN)/pytest -q -n 2 --dist worksteal -m "not slow" $(IN_PROCESS)

test-all: JOBS += wheel-tests
test-all: PICK := exhaustive or not exhaustive
test test-all: export SKIPPED_TESTS_FILE = $(SKIPPED)
test test-all: export EMPTY_TEST_DATABASE = $(CURDIR)/$(EMPTY)/blockfall.sqlite3
test test-all: .venv/requirements-dev.txt
	@if command -v npm >/dev/null; then $(MAKE) --no-print-directory node_modules; fi
	@: >$(SKIPPED)
	@rm -rf $(EMPTY)
	@$(BIN)/python -c 'from tests.support.services import migrate; migrate("$(CURDIR)/$(EMPTY)")'
	@$(MAKE) --no-print-directory --jobs --keep-going --output-sync PICK="$(PICK)" $(JOBS); status=$$?; \
	if [ -s $(SKIPPED) ]; then echo "Tests that were skipped, and why:"; sort $(SKIPPED) | uniq -c; \
	else echo "No test was skipped."; fi; exit $$status

# These two often wait for other processes, and the jobs that are niced fill the gaps.
browser-tests:
	FIRST_TEST_PORT=21000 $(BIN)/pytest -q -n 2 --dist loadfile --no-loadscope-reorder -m "$(PICK)" tests/browser

process-tests:
	FIRST_TEST_PORT=23000 $(BIN)/pytest -q -n 2 --dist loadfile -m "$(PICK)" tests/processes

sqlite-tests:
	FIRST_TEST_PORT=25000 nice -n 7 $(BIN)/pytest -q -n 2 --dist worksteal -m "$(PICK)" $(IN_PROCESS)

postgresql-tests:
	FIRST_TEST_PORT=27000 BLOCKFALL_TEST_DATABASE=postgresql nice -n 4 $(BIN)/pytest -q \
		-m "postgresql and ($(PICK))" tests/games tests/contests

wheel-tests:
	nice .ci/wheels

script-tests:
	@if command -v npm >/dev/null; then npm test --silent; \
	else echo "all in tests/js need Node.js: install it, for example with \`apt-get install npm\`" >>$(SKIPPED); fi

lint: .venv/requirements-dev.txt node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports
	$(SCRATCH) $(BIN)/python manage.py makemigrations --check --dry-run
	npm run --silent lint

messages: .venv/requirements.txt
	$(SCRATCH) $(BIN)/python manage.py makemessages --all --domain django $(EXTRACT)
	$(SCRATCH) $(BIN)/python manage.py makemessages --all --domain djangojs $(EXTRACT)
	cd blockfall_site && ../$(BIN)/django-admin compilemessages

art: .venv/requirements-dev.txt
	$(BIN)/python -m art

bench: .venv/requirements-dev.txt .venv/requirements-bench.txt
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/requirements-dev.txt
	$(BIN)/python -m tests.browser.screenshots $(ARGS)

# pip comes last, so an environment that was only half made is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Blockfall needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || { echo "This Python cannot make environments. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }
	$(PYTHON) -m venv .venv

# Each copy records what was last installed.
.venv/%.txt: %.txt requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r $<
	@cp $< $@

node_modules: package-lock.json
	npm ci --silent
	@touch $@
