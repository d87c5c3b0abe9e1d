# Needs Python 3.11 to 3.14. Everything else is installed into .venv on first use.
VENV ?= .venv
BIN := $(VENV)/bin
LOCK := requirements.lock
CHECK := -I scrubjay/stack/platforms.py
# The first Python that will do. Failing that, the usual one says why not.
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p $(CHECK) 2>/dev/null && echo $$p && exit; done; command -v python3)
CLIENT := clients/typescript
PAGE := $(shell find web/src web/public $(CLIENT)/src -type f) web/build.js web/tsconfig.json web/package-lock.json \
	scrubjay/demo_chat.json
NODE_PACKAGES := node_modules/.package-lock.json
INSTALL := $(BIN)/uv pip install --python $(VENV) --constraints $(LOCK)

.PHONY: help run demo test lint bench chaos lock

help: ## List the targets
	@sed -n 's/^\([a-z]*\):.*## /make \1|/p' Makefile | awk -F'|' '{printf "%-12s%s\n", $$1, $$2}'

run: $(VENV)/.server ## Serve in the foreground
	@exec $(BIN)/scrubjay up

demo: $(VENV)/.server ## Play a short chat and show what was remembered
	@exec $(BIN)/python -m scrubjay.demo

# The tests start many processes, and without cached bytecode each would compile all that it imports.
test: $(VENV)/.dev ## Run the tests, two at a time, on real servers (or pytest with ARGS)
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest $(or $(ARGS),--numprocesses 2 --dist loadgroup --no-loadscope-reorder)

lint: $(VENV)/.dev web/$(NODE_PACKAGES) $(CLIENT)/$(NODE_PACKAGES) ## Check style, types and imports (needs Node 20)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm --prefix web run --silent lint
	npm --prefix $(CLIENT) run --silent lint

bench: $(VENV)/.dev ## Run the benchmarks (ARGS choose them)
	$(BIN)/python -m benchmarks $(ARGS)

chaos: $(VENV)/.dev ## Break every process under load, and check that nothing was lost
	$(BIN)/python -m tests.chaos $(ARGS)

lock: | $(BIN)/uv ## Renew the lock file (ARGS=--upgrade moves to the latest releases)
	$(BIN)/uv pip compile pyproject.toml --extra server --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file $(LOCK) $(ARGS)

$(BIN)/uv:
	$(if $(PYTHON),,$(error Scrubjay needs Python 3.11 to 3.14. Install one, or name it: make PYTHON=/path/to/python))
	@$(PYTHON) $(CHECK)
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint $(LOCK) uv

# Installing also bundles the web page.
$(VENV)/.server: pyproject.toml $(LOCK) $(PAGE) | $(BIN)/uv
	$(INSTALL) --reinstall-package scrubjay --editable '.[server]'
	@touch $@

$(VENV)/.dev: $(VENV)/.server
	$(INSTALL) --quiet --group dev
	@touch $@

%/$(NODE_PACKAGES): %/package-lock.json
	npm --prefix $* ci --silent --prefer-offline --ignore-scripts
