# shellcheck shell=bash
# The checks of scripts/lint, which scripts/test runs too.

# shellcheck disable=SC2034
CHECKS=(layers format shell trainer biome types tidy)

# The files that match, committed or not, each followed by a zero.
project_files() {
    local file
    git ls-files -z --cached --others --exclude-standard -- "$@" |
        while IFS= read -r -d '' file; do
            [[ ! -f $file ]] || printf '%s\0' "$file"
        done
}

check_layers() {
    [[ -f build/release/layers.json ]] || configure release
    cmake --build --preset release --target build.ninja >/dev/null &&
        node scripts/lib/check-layers.mjs build/release/layers.json
}

check_format() {
    project_files '*.c' '*.cc' '*.h' | xargs -0 clang-format --dry-run --Werror
}

check_shell() {
    project_files | xargs -0 grep -lIZE -m1 '^(#!.*[/ ](ba)?sh$|# shellcheck shell=)' |
        xargs -0 shellcheck
}

check_trainer() {
    (cd training && flake8 . && mypy --cache-dir=/dev/null .) &&
        clang++ -fsyntax-only -std=c++20 -I src -x c++ training/kernels.cu
}

check_biome() {
    npx biome ci --error-on-warnings --colors=off .
}

check_types() {
    node web/locales.mjs && node web/contract.mjs && npx tsc -p .
}

# tidy_with PRESET, given file names on standard input.
tidy_with() {
    configure "$1" -B "build/tidy-$1" &&
        xargs -0 -r -n 8 -P "$(nproc)" clang-tidy --quiet -p "build/tidy-$1" \
            --extra-arg=-fno-caret-diagnostics
}

check_tidy() {
    (($#)) || set -- '*.c' '*.cc'
    local status=0
    project_files "$@" ':!src/apps/wasm' ':!*/windows/*' | tidy_with fuzz || status=1
    project_files "$@" | { grep -z /windows/ || true; } | tidy_with checkerboard || status=1
    project_files "$@" | { grep -z '^src/apps/wasm/' || true; } | tidy_with wasm || status=1
    return $status
}
