#!/bin/sh
# Fuzzes parsers with libFuzzer, on stable Rust. An input that fails is saved under target/fuzz/.
#
#     scripts/fuzz/run.sh SECONDS [maze] [scenario] [recipe] [algorithm] [folder]
set -eu
cd "$(dirname "$0")/../.."
seconds=$1
shift
[ $# -gt 0 ] || set -- maze scenario recipe algorithm folder

host=$(rustc --print host-tuple)
RUSTFLAGS="--cfg fuzzing -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
-Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
-Cllvm-args=-sanitizer-coverage-trace-compares -Ccodegen-units=1" \
    cargo build --locked -p fuzz --features libfuzzer --example targets --target "$host" --target-dir target/fuzz

stored=crates/experiments/tests/format-1
for target in "$@"; do
    corpus=target/fuzz/corpus/$target
    mkdir -p "$corpus"
    case $target in
    maze) printf '%s\0' 'S#2\n..G' '0,1\n0,0' ',0,1\n0,0,1\n1,0,0' '2 3\n0 1 0\n0 0 0' 'm = [[0, 1], [0, 0]]' \
        '+--+--+\n S   G|\n+--+--+' '----\nS|W|\n----\n |G|' 'P2\n2 1\n9\n0 9' "$(cat $stored/inputs/small.map)" ;;
    scenario) cat $stored/inputs/small.scen ;;
    recipe) cut -d ' ' -f 2 crates/maze/tests/golden.txt | tr '\n' '\0' ;;
    algorithm) printf '%s\0' astar:heuristic=landmarks:landmarks=4:ties=oldest:weight=1.5 greedy:heuristic=zero ;;
    folder) for folder in generated scenario files; do
        (cd $stored/$folder && cat study.toml && printf '\0' && cat runs.csv && printf '\0' && cat manifest.txt) >"$corpus/$folder"
    done ;;
    esac | xargs -0 sh -c 'for seed; do n=$((${n:-0} + 1)); printf %b "$seed" >"$0/seed-$n"; done' "$corpus"
    FUZZ_TARGET=$target "target/fuzz/$host/debug/examples/targets" "$corpus" -max_total_time="$seconds" \
        -timeout=10 -close_fd_mask=3 -artifact_prefix="target/fuzz/$target-"
done
