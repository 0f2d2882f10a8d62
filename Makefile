# Each target sets up what it needs in $(VENV); only Python, make and a C compiler are assumed.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
in_core = $(wildcard $(foreach suffix,$1,src/knighttour/_core/*.$(suffix) src/knighttour/_core/*/*.$(suffix)))
CORE := $(call in_core,pyx pxd h)
FUZZ_SECONDS ?= 60
TOOLS_PATH := PATH="$(abspath $(BIN)):$$PATH"

.PHONY: run test lint bench bench-prize sweep fuzz sanitize test-plain-c test-avx512
.PHONY: test-arm64 test-windows package pictures clean

run: $(VENV)/built
	@$(BIN)/knighttour 8

test: $(VENV)/extra-test
	$(BIN)/pytest $(ARGS)

lint: $(VENV)/extra-lint $(VENV)/extra-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(TOOLS_PATH) cython-lint $(call in_core,pyx pxd)
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/extra-bench
	$(BIN)/pytest benchmarks -q --benchmark-quiet --benchmark-columns=min,median $(ARGS)

bench-prize: $(VENV)/built
	$(BIN)/knighttour 8 --method dfs
	$(BIN)/knighttour count 8 --closed
	$(BIN)/knighttour count 10 --closed --leaper giraffe

sweep: $(VENV)/built
	$(BIN)/python tests/sweep.py

fuzz: $(VENV)/built
	$(BIN)/pip install --quiet atheris
	$(BIN)/python tests/fuzz.py -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=5

sanitize test-plain-c test-avx512: $(VENV)/extra-test
	$(TOOLS_PATH) tools/test-build.sh $@ $(ARGS)

test-arm64 test-windows: $(VENV)/built
	$(TOOLS_PATH) tools/test-elsewhere.sh $@ $(ARGS)

package: $(VENV)/extra-lint
	$(TOOLS_PATH) tools/check-package.sh

pictures: $(VENV)/extra-test
	$(BIN)/python tools/pictures.py

clean:
	rm -rf build dist $(VENV) src/*.egg-info $(call in_core,so)

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --upgrade pip "setuptools>=77" "Cython>=3.1"
	$(BIN)/pip install --quiet --no-build-isolation --editable .
	@touch $@ $(VENV)/built

$(VENV)/built: setup.py $(CORE) | $(VENV)/installed
	@if [ -n "$$(find $^ -newer $@)" ]; then $(BIN)/python setup.py --quiet build_ext --inplace; fi
	@touch $@

# The extra's requirements alone, since installing the package again would compile it again.
.PRECIOUS: $(VENV)/extra-%
$(VENV)/extra-%: $(VENV)/installed $(VENV)/built
	$(BIN)/python tools/requirements.py $* > $@.txt
	$(BIN)/pip install --quiet --requirement $@.txt
	@touch $@
