#!/bin/sh
# Submits a study to Slurm as a job array of shards, and a merge that waits for them all.
#
#     scripts/slurm.sh SHARDS OUT STUDY [flags of `mazelab run`]...
#
# Shards and logs go to OUT.shards/. A requeued task resumes, and so does this command when repeated.
# MAZELAB names the program. sbatch's own variables, such as SBATCH_PARTITION, choose the resources.
set -eu
case "${1:-}" in '' | 0* | *[!0-9]*) set -- ;; esac
if [ $# -lt 3 ]; then
    echo "usage: $0 SHARDS OUT STUDY [flags of \`mazelab run\`]..." >&2
    exit 2
fi
shards=$1 out=${2%/}
shift 2
mazelab=$(command -v "${MAZELAB:-mazelab}") || {
    echo "error: there is no ${MAZELAB:-mazelab} to run; install it, or set MAZELAB" >&2
    exit 2
}
mkdir -p "$out.shards/logs"
# In the name of a log, Slurm gives % a meaning.
logs=$(printf '%s' "$out.shards/logs" | sed 's/%/%%/g')

array=$(sbatch --parsable --job-name=mazelab --array="0-$((shards - 1))" --requeue --open-mode=append \
    --output="$logs/shard-%a.txt" /dev/stdin "$mazelab" "$shards" "$out" "$@" <<'TASK'
#!/bin/sh
mazelab=$1 shards=$2 out=$3
shift 3
exec "$mazelab" run "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$out.shards/$SLURM_ARRAY_TASK_ID"
TASK
)
merge=$(sbatch --parsable --job-name=mazelab-merge --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
    --output="$logs/merge.txt" /dev/stdin "$mazelab" "$out" <<'TASK'
#!/bin/sh
exec "$1" merge "$2".shards/[0-9]* --out "$2"
TASK
)
echo "Submitted $shards shards as job $array, and their merge into $out as job $merge."
