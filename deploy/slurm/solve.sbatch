#!/bin/bash
# Solves one problem on an allocation, with no coordinator:
#   sbatch --nodes=16 --time=1:00:00 solve.sbatch PROBLEM --out u.npy [JOB OPTIONS]
# Load your site's MPI module first. Set SOR if sor is not on the path, and SOR_SRUN_MPI to pmi2
# for MPICH and its relatives.
#SBATCH --job-name=overrelax-solve
#SBATCH --ntasks-per-node=1 --exclusive --mem=0
set -eu
# A node's own /tmp seldom has room for the whole solution.
exec srun --mpi="${SOR_SRUN_MPI:-pmix}" --cpu-bind=none --kill-on-bad-exit "${SOR:-sor}" solve --scratch . "$@"
