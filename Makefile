# `make run` to study, `make test` to check everything. docs/writing.md has the other targets.

PYTHON ?= python3
LESSONS ?=
BIN := .venv/bin
WITH_TEST_DATA := COURSE_DATA="$$COURSE_DATA:$$PWD/build/test-data"
OFFLINE := $(WITH_TEST_DATA) COURSE_OFFLINE=1 PATH="$$PWD/$(BIN):$$PATH"
INSTALL := $(PYTHON) start.py --install

.PHONY: run install install-dev data test check test-data refresh slides site image test-image test-peers bench pins
.NOTPARALLEL:

run:
	@$(PYTHON) start.py $(ARGS)

install:
	@$(INSTALL)

install-dev:
	@$(INSTALL) requirements-dev.txt

data: install
	@$(BIN)/course data

test: test-data build/colab
	@$(OFFLINE) $(BIN)/python -m tools.check --all

check: test-data
	@$(OFFLINE) $(BIN)/python -m tools.check $(LESSONS)

test-data: install-dev
	@$(BIN)/course data imdb reuters word2vec minilm multilingual reranker questions qa declaration e5 smollm
	@$(BIN)/python -m tools.glove_for_tests
	@$(WITH_TEST_DATA) $(BIN)/course data glove-50 >/dev/null

refresh: test-data
	@$(BIN)/python -m tools.diagrams $(LESSONS)
	@$(OFFLINE) $(BIN)/python -m tools.refresh $(LESSONS)

slides: test-data
	@$(OFFLINE) $(BIN)/python -m tools.slides --run $(LESSONS)

site: install-dev
	@$(BIN)/python -m tools.site

image: install-dev
	@$(BIN)/python -m tools.image

test-image: test-data
	@$(WITH_TEST_DATA) $(BIN)/python -m tools.image --from-commit
	@$(BIN)/pytest tests/image_checks.py

bench: test-data build/peers
	@$(INSTALL) requirements-bench.txt
	@$(WITH_TEST_DATA) $(BIN)/python -m benchmarks $(ARGS)

test-peers: test-data build/peers
	@$(BIN)/pytest tests/peer_checks.py

# sentence-transformers needs PyTorch, which learners never install.
build/peers: | install-dev
	$(BIN)/python -m venv $@.partial
	$@.partial/bin/python -m pip install --quiet torch==2.13.0 sentence-transformers==6.3.0 \
		accelerate==1.16.0 datasets==5.2.0 faiss-cpu==1.16.1 ir-measures==0.4.3
	mv $@.partial $@

# The IPython and the widgets that Colab has, for tests/test_elsewhere.py.
build/colab: | install-dev
	@$(BIN)/python -m pip install --quiet --no-deps --target $@ ipython==7.34.0 ipywidgets==7.7.1 \
		ipykernel==6.17.1 jupyter-client==7.4.9 backcall==0.2.0 pickleshare==0.7.5 \
		ipython-genutils==0.2.0 entrypoints==0.4 nest-asyncio==1.6.0 decorator==4.4.2

# One set of versions serves every platform and Python 3.11 to 3.13.
COMPILE := build/uv/bin/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--fork-strategy fewest --no-annotate --no-header
pins: install
	$(COMPILE) -o requirements.txt
	$(COMPILE) -o requirements-dev.txt -c requirements.txt --extra dev --extra grading
	$(COMPILE) -o requirements-grading.txt -c requirements-dev.txt --extra grading
	$(COMPILE) -o requirements-bench.txt -c requirements-dev.txt --extra bench
