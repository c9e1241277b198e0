PYTHON ?= python3
BIN := .venv/bin
DATABASE ?= sqlite
WORKERS ?= 2
# Drills often wait for a server, so one more fills the cores.
DRILL_WORKERS ?= 3
PYTEST = $(BIN)/pytest --numprocesses=$(WORKERS)

.PHONY: run room test drills test-lowest lint frontend bundle messages lock

run: .venv/installed
	$(BIN)/daily-summit serve $(ARGS)

room: .venv/installed
	$(BIN)/daily-summit serve --room $(ARGS)

test: .venv/installed-dev
	TEST_DATABASE=$(DATABASE) $(PYTEST) --suite=$(if $(filter sqlite,$(DATABASE)),tests,database) $(TESTS)

# With TESTS, only those drills. Otherwise the PostgreSQL pass follows, even after a failure.
drills: .venv/installed-dev
ifdef TESTS
	TEST_DATABASE=$(DATABASE) $(PYTEST) --suite=drills $(TESTS)
else
	TEST_DATABASE=sqlite $(PYTEST) --numprocesses=$(DRILL_WORKERS) --suite=drills; drills=$$?; \
	TEST_DATABASE=postgresql $(PYTEST) --numprocesses=$(DRILL_WORKERS) --suite=database && exit $$drills
endif

# Needs uv. The install test, on the oldest version of each dependency that pyproject.toml allows.
test-lowest: .venv/installed-dev
	uv pip compile --quiet --upgrade --resolution lowest-direct --only-binary :all: \
		--python $(BIN)/python --output-file .venv/lowest.txt pyproject.toml
	TEST_CONSTRAINTS=.venv/lowest.txt $(BIN)/pytest tests/stack/test_install.py

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/daily-summit makemigrations --check --dry-run

frontend: frontend/node_modules
	cd frontend && npm run lint && npm run typecheck && npm test

bundle: frontend/node_modules .venv/installed
	cd frontend && npm run api-types && npm run build

# Starts or updates a language's two catalogues, and compiles them. Needs gettext and Node.
messages: SCRIPT = apps/locale/$(LOCALE)/LC_MESSAGES/djangojs
messages: .venv/installed frontend/node_modules
	$(if $(LOCALE),,$(error Name a language, as in: make messages LOCALE=de))
	cd apps && ../$(BIN)/daily-summit makemessages --locale $(LOCALE) --add-location file
	cd frontend && npm run --silent messages -- ../$(SCRIPT).pot
	test -f $(SCRIPT).po || msginit --no-translator -l $(LOCALE) -i $(SCRIPT).pot -o $(SCRIPT).po
	msgmerge --quiet --update --backup none --add-location=file $(SCRIPT).po $(SCRIPT).pot
	rm $(SCRIPT).pot
	cd apps && ../$(BIN)/daily-summit compilemessages --locale $(LOCALE)

# Needs uv. Its own lock file would record the registry's address.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra dev --output-file requirements.txt pyproject.toml

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint requirements.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint requirements.txt --editable '.[dev]'
	touch $@ .venv/installed

frontend/node_modules: frontend/package-lock.json
	cd frontend && npm ci
	touch $@
