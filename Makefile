# `make run` serves the site, and `make test` checks everything. Each sets up what it needs.
#
# On Linux, PyPI's torch brings several GB of CUDA libraries that Paperkata never uses. To skip them:
#     PIP_EXTRA_INDEX_URL=https://download.pytorch.org/whl/cpu make run

PYTHON ?= python3
BIN := .venv/bin
BUNDLE := static/dist/licenses.txt
BROWSER_SOURCE := $(shell find static -type f -not -path 'static/dist/*')

# $(call need,COMMAND THAT MUST SUCCEED,WHAT TO SAY OTHERWISE)
need = @{ $(1); } >/dev/null 2>&1 || { echo "$(strip $(2))" >&2; exit 1; }

.PHONY: run test test-lowest test-conda test-firefox lint bench peers prerequisites chromium
.NOTPARALLEL:

run: prerequisites .venv/.run $(BUNDLE)
	$(BIN)/paperkata serve $(ARGS)

# Two files at a time, since tests often wait for a server. In order, so that the longest does not come last.
test: chromium lint .venv-edx/.installed $(BUNDLE)
	$(BIN)/pytest --numprocesses=2 --dist=loadfile --no-loadscope-reorder $(ARGS)

# The next two build an environment of their own, and run the tests that depend most on versions.
SAMPLE := tests/grader/sandbox/test_libraries.py tests/app/runs/test_routes.py tests/app/web/test_connections.py \
	tests/app/accounts/test_routes.py tests/app/storage/test_backup.py tests/app/cluster/test_queue.py
TEST_TOOLS := httpx hypothesis pytest
CONDA ?= micromamba
CONDA_PACKAGES ?= python=3.14

# With each `>=` in pyproject.toml read as `==`.
test-lowest: prerequisites $(BUNDLE)
	$(PYTHON) -m venv --clear .venv/lowest
	grep -oE '"[][a-z0-9-]+>=[0-9.]+' pyproject.toml | sed -E 's/"|\[.*\]//g; s/>=/==/' > .venv/lowest/constraints.txt
	.venv/lowest/bin/pip install --no-compile --constraint .venv/lowest/constraints.txt --editable '.[cluster]' $(TEST_TOOLS)
	.venv/lowest/bin/pytest $(or $(ARGS),$(SAMPLE))

# On conda-forge's build of the newest Python that torch supports.
test-conda: prerequisites $(BUNDLE)
	$(CONDA) create --yes --prefix "$(CURDIR)/.venv/conda" --override-channels --channel conda-forge pip $(CONDA_PACKAGES)
	.venv/conda/bin/pip install --no-compile --editable '.[cluster]' $(TEST_TOOLS)
	.venv/conda/bin/pytest $(or $(ARGS),$(SAMPLE))

# The pinned Playwright sends a command that Firefox 153 ESR does not know, so an older one goes in front of it.
test-firefox: prerequisites .venv/.dev $(BUNDLE)
	$(BIN)/pip install --quiet --upgrade --target .venv/firefox playwright==1.60.0
	TEST_BROWSER=firefox PYTHONPATH="$(CURDIR)/.venv/firefox" $(BIN)/pytest $(or $(ARGS),tests/browser)

lint: prerequisites .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy app grader hatch_build.py $(sort $(dir $(wildcard benchmarks/*.py)))
	$(BIN)/python tests/typecheck_exercises.py
	$(BIN)/lint-imports

bench: prerequisites chromium .venv/.bench $(BUNDLE)
	$(BIN)/python -m benchmarks $(ARGS)

# Tests the references against other libraries, in a venv of their own, so that none can change what Paperkata runs on.
peers: .venv-peers/.installed
	.venv-peers/bin/pytest --confcutdir=tests/peers tests/peers $(ARGS)

prerequisites:
	$(call need,test "$$(uname)" = Linux,\
		The sandbox needs Linux. On any other system use the Docker image.)
	$(call need,$(PYTHON) -c 'import sys; import ensurepip; sys.exit(sys.version_info < (3, 11))',\
		Python 3.11 or newer is needed with venv: apt install python3 python3-venv. Or name one: make PYTHON=python3.12)
	$(call need,command -v npm && node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)',\
		Node.js 18 or newer is needed to bundle the editor: apt install nodejs npm. Or see https://nodejs.org)
	$(call need,$(PYTHON) -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")',\
		The sandbox needs libseccomp: apt install libseccomp2 (or dnf install libseccomp))

chromium:
	$(call need,command -v "$${CHROMIUM:-chromium}" || command -v chromium-browser || command -v google-chrome,\
		The browser tests need Chromium: apt install chromium. Or set CHROMIUM to its path.)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python $(BUNDLE)
	$(BIN)/pip install --constraint constraints.txt --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python $(BUNDLE)
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev,cluster]'
	touch $@ .venv/.run

.venv/.bench: .venv/.dev
	$(BIN)/pip install --constraint constraints.txt --editable '.[bench]'
	touch $@

.venv-peers/.installed: tests/peers/requirements.txt tests/peers/requirements-no-deps.txt constraints.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --constraint constraints.txt torch pytest
	.venv-peers/bin/pip install --constraint constraints.txt --requirement tests/peers/requirements.txt
	.venv-peers/bin/pip install --no-deps --requirement tests/peers/requirements-no-deps.txt
	touch $@

# Open edX's side of LTI, for one browser test. It is under the AGPL, so it only ever runs as a process of its own.
.venv-edx/.installed: tests/edx/requirements.txt | $(BIN)/python
	$(PYTHON) -m venv --clear --without-pip .venv-edx
	$(BIN)/pip --python .venv-edx/bin/python install --quiet --no-compile --no-deps --requirement $<
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

$(BUNDLE): node_modules/.package-lock.json $(BROWSER_SOURCE)
	npm run --silent build
