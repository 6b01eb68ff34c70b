#!/bin/sh
# Runs the benchmarks, prints their tables, and writes them into docs/performance.md.
# With a folder of Moving AI scenarios as its argument, it times those in place of generated mazes.
set -eu
section=generated
if [ $# -gt 0 ]; then
    section=scenarios
    MAZELAB_SCENARIOS=$(cd "$1" && pwd)
    export MAZELAB_SCENARIOS
fi
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

cargo bench --locked >"$work/output"
sed '1,/<!-- tables -->/d' "$work/output" | tee "$work/tables"
sed -e "/<!-- $section -->/r $work/tables" -e "/<!-- $section -->/,/<!-- end -->/{/<!--/!d;}" docs/performance.md >"$work/page"
cp "$work/page" docs/performance.md
