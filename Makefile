# Each target sets up what it needs in $(VENV); only Python, make and a C compiler are assumed.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
in_core = $(wildcard $(foreach suffix,$1,src/knighttour/*/*.$(suffix) src/knighttour/*/*/*.$(suffix)))
CORE := $(call in_core,pyx pxd h)
FUZZ_SECONDS ?= 60
WORKERS ?= --numprocesses auto --maxprocesses 8 --dist worksteal
PIP_INSTALL := $(BIN)/pip install --quiet --no-compile
TOOLS_PATH := PATH="$(abspath $(BIN)):$$PATH"

.PHONY: run test test-long lint bench bench-prize sweep fuzz sanitize test-plain-c test-avx512
.PHONY: test-arm64 test-windows package pictures clean

run: $(VENV)/built
	@$(BIN)/knighttour 8

# The extra installs while the core compiles. The tests start Python some hundred times, so
# it must keep its bytecode.
test test-long:
	@$(MAKE) --no-print-directory --jobs 2 $(VENV)/built $(VENV)/extra-test
	PYTHONDONTWRITEBYTECODE= KNIGHTTOUR_LONG=$(filter test-long,$@) $(BIN)/pytest $(WORKERS) $(ARGS)

lint: $(VENV)/built $(VENV)/extra-lint $(VENV)/extra-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(TOOLS_PATH) cython-lint $(call in_core,pyx pxd)
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/built $(VENV)/extra-bench
	$(BIN)/pytest benchmarks -q --benchmark-quiet --benchmark-columns=min,median $(ARGS)

bench-prize: $(VENV)/built $(VENV)/extra-bench
	$(BIN)/pytest benchmarks/prizes.py -q $(ARGS)

sweep: $(VENV)/built
	$(BIN)/python tests/sweep.py

fuzz: $(VENV)/built
	$(BIN)/pip install --quiet atheris
	$(BIN)/python tests/fuzz.py -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=5

sanitize test-plain-c test-avx512: $(VENV)/built $(VENV)/extra-test
	$(TOOLS_PATH) tools/test-build.sh $@ $(ARGS)

test-arm64 test-windows: $(VENV)/built
	$(TOOLS_PATH) tools/test-elsewhere.sh $@ $(ARGS)

package: $(VENV)/built $(VENV)/extra-lint
	$(TOOLS_PATH) tools/check-package.sh

pictures: $(VENV)/built $(VENV)/extra-test
	$(BIN)/python tools/pictures.py

clean:
	rm -rf build dist $(VENV) src/*.egg-info $(call in_core,so)

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/build-tools: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --upgrade "setuptools>=77" "Cython>=3.1" "tomli; python_version<'3.11'"
	@touch $@

$(VENV)/installed: $(VENV)/build-tools
	$(PIP_INSTALL) --no-build-isolation --no-deps --editable .
	@touch $@ $(VENV)/built

$(VENV)/built: setup.py $(CORE) | $(VENV)/installed $(VENV)/extra-base
	@if [ -n "$$(find $^ -newer $@)" ]; then $(BIN)/python setup.py --quiet build_ext --inplace; fi
	@touch $@

# An extra's requirements, without the package itself, which would be compiled again.
$(VENV)/extra-test $(VENV)/extra-lint $(VENV)/extra-bench: | $(VENV)/extra-base
$(addprefix $(VENV)/extra-,base test lint bench): $(VENV)/extra-%: $(VENV)/build-tools
	$(BIN)/python tools/requirements.py $* > $@.txt
	$(PIP_INSTALL) --requirement $@.txt
	@touch $@
