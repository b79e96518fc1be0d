#!/bin/sh
# Renders one sequence as a Slurm job array, a shard for each task:
#
#   sbatch --array=0-7 --gres=gpu:1 tools/cluster/sequence.sbatch valley.toml -o /shared/run --frames 9600
#
# The arguments go to `firn sequence` as they are. The folder must be on a file system that
# all nodes share. FIRN names the binary if it is not on the PATH.
#
# To run some shards again, name them and give the original count:
#
#   SHARDS=8 sbatch --array=2,5 ...
#
#SBATCH --job-name=firn
#SBATCH --array=0-7
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=8
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=firn-%A_%a.log
set -eu

: "${SLURM_ARRAY_TASK_ID:?submit this file with sbatch}"
if [ -z "${SHARDS:-}" ]; then
	SHARDS=$SLURM_ARRAY_TASK_COUNT
	if [ "$SLURM_ARRAY_TASK_MAX" -ne $((SHARDS - 1)) ]; then
		echo "the array has gaps or does not start at 0; use --array=0-$((SHARDS - 1)), or set SHARDS to the number of shards" >&2
		exit 2
	fi
fi

# With exec, Slurm's SIGTERM reaches Firn, which stops cleanly. A requeued task resumes.
exec "${FIRN:-firn}" sequence "$@" --shard "$SLURM_ARRAY_TASK_ID/$SHARDS"
