# A thin front for CMake. Each target first installs the Debian packages that it lacks.
BUILD ?= build
PREFIX ?= /usr/local
CMAKE_FLAGS ?=
MAKEFLAGS += --no-print-directory

.PHONY: all configure run test test-interop test-sanitize fuzz lint format bench eval install deb clean

all: configure
	@cmake --build $(BUILD) -- -j $$(nproc)

configure:
	@.ci/packages build
	@test -f $(BUILD)/build.ninja -a -z "$(CMAKE_FLAGS)" || cmake -G Ninja -B $(BUILD) $(CMAKE_FLAGS)

# The prompt travels in the environment, so that neither make nor a shell reads it as code.
unexport PROMPT
run: export RAIDER_PROMPT := $(value PROMPT)
run: all
	@if [ -n "$$RAIDER_PROMPT" ]; then exec $(BUILD)/bin/raider -- "$$RAIDER_PROMPT"; fi; \
	exec share/examples/demo/run $(BUILD)/bin/raider

test: all
	@.ci/packages test
	@cmake --build $(BUILD) --target unit-tests -- -j $$(nproc)
	@RAIDER_BUILD=$(abspath $(BUILD)) t/run

test-interop: all
	@.ci/packages test
	@RAIDER_BUILD=$(abspath $(BUILD)) t/interop/run

# These two have builds of their own, made with clang.
CLANG = -DCMAKE_CXX_COMPILER=clang++-19 $(CMAKE_FLAGS)

test-sanitize:
	@.ci/packages clang
	@t/sanitize/run build-sanitize $(MAKE) test BUILD=build-sanitize \
	  CMAKE_FLAGS="-DRAIDER_SANITIZE=ON $(CLANG)"

fuzz:
	@.ci/packages clang
	@$(MAKE) configure BUILD=build-fuzz CMAKE_FLAGS="-DRAIDER_FUZZ=ON $(CLANG)"
	@cmake --build build-fuzz --target fuzzers -- -j $$(nproc)
	@t/fuzz/run build-fuzz $(FUZZERS)

lint: configure
	@.ci/packages lint
	@.ci/lint $(BUILD)

format:
	@git ls-files -zco --exclude-standard '*.cpp' '*.h' | xargs -0 clang-format-19 -i

bench: all
	@.ci/packages bench
	@t/bench/run $(BUILD)

# Only variables of the command line count: URL or MODEL in the environment may mean anything.
given = $(if $(filter command,$(origin $1)),--$2 $($1))
eval: all
	@.ci/packages eval
	@t/eval/run --raider $(BUILD)/bin/raider --results $(BUILD)/eval $(call given,RAIDER,raider) \
	  $(call given,RESULTS,results) $(call given,AGENTS,agents) $(call given,TASKS,tasks) \
	  $(call given,ONLY,only) $(call given,SEEDS,seeds) $(call given,URL,url) \
	  $(call given,MODEL,model) $(call given,SERVE,serve) $(call given,WINDOW,window) \
	  $(call given,REQUESTS,requests) $(call given,REPLY_TOKENS,reply-tokens) \
	  $(call given,SECONDS,seconds) $(call given,TEMPERATURE,temperature)

install: all
	@DESTDIR="$(DESTDIR)" cmake --install $(BUILD) --prefix "$(PREFIX)" --strip

deb: all
	@.ci/packages deb
	@cd $(BUILD) && cpack

clean:
	rm -rf $(BUILD)
