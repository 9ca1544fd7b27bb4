#!/bin/sh
# Builds the library and the fuzz targets with libFuzzer, ASan and UBSan, and runs each target.
# `make fuzz` calls it with the library's sources, and sets srcdir, FUZZ_CPPFLAGS and FUZZ_LIBS.
#
#   FUZZ_SECONDS   how long each target runs (300)
#   FUZZ_TARGETS   names of files in tests/fuzz, without .c (all of them)
#   FUZZ_FLAGS     more options for libFuzzer
#   FUZZ_CC        a clang that has libFuzzer (clang-22)
#
# Each target's corpus, log and findings stay in .build/fuzz/NAME, so a later run goes on from there.
# shellcheck disable=SC2086 # the flags are lists of words
set -eu

top=$(cd "${srcdir:?run this with make fuzz}" && pwd)
work=$PWD/.build/fuzz
cc=${FUZZ_CC:-clang-22}
flags="-std=c23 -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all ${FUZZ_CPPFLAGS:?}"

is_stale() {
    [ ! -f "$1" ] || [ -n "$(find "$2" "$top/include" "$top/src" -newer "$1" \
        \( -name '*.h' -o -path "$2" \))" ]
}

build_library() {
    mkdir -p "$work/objects"
    objects=
    for source; do
        case $source in *.c) ;; *) continue ;; esac
        object=.build/fuzz/objects/$(echo "${source%.c}" | tr / -).o
        objects="$objects $object"
        if is_stale "$object" "$top/$source"; then
            $cc $flags -fsanitize=fuzzer-no-link -c "$top/$source" -o "$object"
        fi
    done
    rm -f "$work/librefdesk.a"
    ar cr "$work/librefdesk.a" $objects
}

# Whole samples suit the parsers of files, and their strings suit the parsers of prose.
make_seeds() {
    mkdir -p "$work/seeds"
    cp "$top"/sample-data/*.json "$top"/sample-data/papers/* "$top"/sample-data/human/* \
        "$top"/tests/report/layouts/* "$work/seeds"
    sed -n -e 's/\\\\/\\/g' -e 's/^ *"[a-z_]*": "\(.*\)",\{0,1\}$/\1/p' "$top"/sample-data/*.json |
        sort -u | (cd "$work/seeds" && split -l 1 -a 3 - string-)
}

run_target() (
    mkdir -p "$work/$1/corpus" "$work/$1/home"
    $cc $flags -fsanitize=fuzzer "$top/tests/fuzz/$1.c" "$work/librefdesk.a" ${FUZZ_LIBS:?} \
        -o "$work/$1/fuzzer" || exit
    cd "$work/$1" || exit
    unset XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME REFDESK_MARKS
    dictionary=$top/tests/fuzz/$1.dict
    [ -f "$dictionary" ] || dictionary=
    if HOME=$PWD/home G_SLICE=always-malloc ./fuzzer -max_total_time="${FUZZ_SECONDS:-300}" \
        -timeout=10 -max_len=10000 ${dictionary:+"-dict=$dictionary"} \
        ${FUZZ_FLAGS:-} corpus ../seeds >log 2>&1; then
        echo "$1: $(tail -n 1 log)"
    else
        tail -n 40 log
        echo "$1: FAILED; the input and the log are in $PWD"
        exit 1
    fi
)

command -v "$cc" >/dev/null || {
    echo "make fuzz needs clang with libFuzzer (Debian: clang-22, libclang-rt-22-dev)" >&2
    exit 1
}
targets=${FUZZ_TARGETS:-$(cd "$top/tests/fuzz" && printf '%s\n' *.c | sed 's/\.c$//')}
for target in $targets; do
    [ -f "$top/tests/fuzz/$target.c" ] || {
        echo "there is no target tests/fuzz/$target.c" >&2
        exit 2
    }
done
build_library "$@"
make_seeds
status=0
for target in $targets; do
    run_target "$target" || status=1
done
exit $status
