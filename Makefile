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

# Updates and compiles every language's two catalogues, or with LOCALE one, which may be new.
# Needs gettext and Node.
LOCALE ?= $(notdir $(wildcard apps/locale/*))
messages: .venv/installed frontend/node_modules
	mkdir -p apps/locale
	cd apps && ../$(BIN)/daily-summit makemessages $(LOCALE:%=--locale %) --add-location file --no-obsolete
	cd frontend && npm run --silent messages -- ../.venv/djangojs.pot
	set -e; for locale in $(LOCALE); do \
		file=apps/locale/$$locale/LC_MESSAGES/djangojs.po; \
		test -f $$file || msginit --no-translator -l $$locale.UTF-8 -i .venv/djangojs.pot -o $$file; \
		msgmerge --quiet --add-location=file $$file .venv/djangojs.pot | msgattrib --no-obsolete -o $$file; \
		for each in $${file%/*}/*.po; do msgfmt --check-format -o $${each%.po}.mo $$each; done; \
	done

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
