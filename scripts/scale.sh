#!/bin/sh
# Prints the time and peak memory of large runs. It needs GNU time.
set -eu
cd "$(dirname "$0")/.."
cargo build --release --locked --quiet
mazelab="${CARGO_TARGET_DIR:-target}/release/mazelab"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

measure() {
    env time -o "$work/used" -f '%e s, %M KB' "$mazelab" "$@" >/dev/null
    echo "$(cat "$work/used"): $*" | sed "s|$work/||g"
}

run() {
    rm -rf "$work/out"
    measure run "$@" --quiet --no-report --out "$work/out"
}

for mazes in 100000 1000000; do
    run --size 15x7 --mazes $mazes --algorithms astar,bfs,dfs,dijkstra
    measure report "$work/out"
done
for threads in 1 2; do
    run --size 15x7 --mazes 1000000 --threads $threads
    run --size 128 --mazes 10000 --threads $threads
    run --size 8,2048,16,256 --mazes 60 --threads $threads
done
for algorithm in bfs dfs astar dijkstra greedy bibfs; do
    measure solve random:size=8192:density=0.1 --algorithms $algorithm
done
