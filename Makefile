PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
LOWEST ?= .venv-lowest
LOWEST_PIP := $(LOWEST)/bin/python -m pip --quiet --disable-pip-version-check

SOURCES := pyproject.toml setup.py README.md \
	$(shell find csp_engine docs grammar puzzles -type f -not -name '*.pyc')
# What the installed build should be: set CSP_ENGINE_UNCOMPILED=1 where there is no C compiler.
BUILD := $(if $(filter-out 0,$(CSP_ENGINE_UNCOMPILED)),uncompiled,compiled)
INSTALLED := $(VENV)/.installed-$(BUILD)

.PHONY: demo install test test-uncompiled test-lowest current-minizinc pzpr lint bench clean

demo: $(INSTALLED)
	$(BIN)/csp solve einstein

install: $(INSTALLED)

test: $(VENV)/.extras $(VENV)/.group-test
	CSP_TEST_BUILD=$(BUILD) $(BIN)/pytest -q -n auto --dist worksteal

test-uncompiled: $(INSTALLED) $(VENV)/.group-test
	CSP_TEST_BUILD=source $(BIN)/pytest -q -n auto --dist worksteal tests/kernel tests/constraints tests/lowering \
		tests/solving tests/test_pinned_counts.py tests/robustness/test_limits.py

# The extras come second, as they need later versions of some of the package's own dependencies.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST_PIP) install 'pip>=25.1'
	$(PYTHON) tests/lowest.py core | $(LOWEST_PIP) install --group test -r /dev/stdin
	CSP_ENGINE_UNCOMPILED=1 $(LOWEST_PIP) install --no-build-isolation .
	CSP_TEST_BUILD=uncompiled $(LOWEST)/bin/pytest -q tests/api tests/cli tests/compatibility tests/kernel \
		tests/language tests/pictures tests/test_lexer.py
	$(PYTHON) tests/lowest.py extras | $(LOWEST_PIP) install -r /dev/stdin
	CSP_TEST_BUILD=uncompiled $(LOWEST)/bin/pytest -q tests/lsp tests/parallel tests/playground

# The puzz.link site's own code, which the tests hold links to.
pzpr:
	npm install --silent --no-audit --ignore-scripts --prefix build/pzpr pzpr@0.10.1

# MiniZinc 2.10 as WebAssembly, which the tests use beside the `minizinc` on PATH.
current-minizinc:
	npm install --silent --no-audit --ignore-scripts --prefix build/minizinc minizinc@4.5.1

lint: $(VENV)/.extras $(VENV)/.group-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED) $(VENV)/.group-peers
	$(BIN)/python benchmarks/run.py $(DATA) $(ROWS) $(if $(MOST),--most $(MOST))

clean:
	rm -rf .venv .venv-lowest build dist *.egg-info

# Dependency groups need pip 25.1.
$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	$(PIP) install 'pip>=25.1'
	@touch $@

$(VENV)/.group-%: pyproject.toml $(VENV)/.created
	$(PIP) install --group $*
	@touch $@

# The package is installed by now, so pip adds only what its extras need.
$(VENV)/.extras: $(INSTALLED)
	$(PIP) install 'csp-engine[dask,lsp,print,web]'
	@touch $@

$(INSTALLED): $(SOURCES) $(VENV)/.created
	@echo "Building csp-engine. The first build takes a few minutes."
	CSP_ENGINE_BUILD_CACHE=$(CURDIR)/build/cache $(PIP) install .
	@$(BIN)/csp --version
	@rm -f $(VENV)/.installed-*
	@touch $@
