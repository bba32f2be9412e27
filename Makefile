# A short front for CMake. Each target first installs the packages that it lacks.
BUILD ?= build
PACKAGES ?= $(BUILD)
CONFIGURE = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

.PHONY: all demo data test bench lint package wheel clean

all:
	@tools/packages.sh build networks
	@$(CONFIGURE)
	@cmake --build $(BUILD)
	@tools/networks.sh $(BUILD)

demo: all
	@tools/demo.sh $(BUILD)

# ORL_URL may name another copy, such as file:///downloads/att_faces.zip.
data:
	@tools/packages.sh data
	@tools/fetch_orl.sh "$${SPECTROFACE_DATA:-../shared/data}" "$(ORL_URL)"

test:
	@tools/packages.sh build networks test bench
	@tools/venv.sh $(BUILD)
	@$(CONFIGURE) -DSPF_TESTS=ON
	@cmake --build $(BUILD)
	@tools/networks.sh $(BUILD)
	ctest --test-dir $(BUILD) --output-on-failure --timeout 900 -j $$(nproc)

# For some sections only: make bench SECTIONS="detection large"
bench:
	@tools/packages.sh build networks bench
	@$(CONFIGURE) -DSPF_BENCH=ON
	@cmake --build $(BUILD) --target spectroface-bench
	@tools/networks.sh $(BUILD)
	@bench/peers/install.sh $(BUILD)
	@$(BUILD)/spectroface-bench $(SECTIONS)

lint:
	@tools/packages.sh ci
	@tools/venv.sh $(BUILD)
	$(BUILD)/venv/bin/ruff check
	$(BUILD)/venv/bin/ruff format --check
	$(BUILD)/venv/bin/mypy
	tools/lint_pages.sh $(BUILD)
	shellcheck .ci/run $$(git ls-files '*.sh')
	tools/check_includes.py
	tools/lint.sh

package: all
	@tools/packages.sh package
	cpack --config $(BUILD)/CPackConfig.cmake -B $(PACKAGES)

wheel:
	@tools/packages.sh build networks
	python3 -m pip wheel --no-deps --wheel-dir $(PACKAGES) --config-settings cmake.define.SPF_BUNDLE=ON .

clean:
	rm -rf $(BUILD)
