#!/bin/bash
# Lends an allocation to a fleet, as one solver:
#   sbatch --nodes=16 --time=8:00:00 solver.sbatch TOKEN_FILE [SOLVER OPTIONS]
# Load your site's MPI module first. Set SOR if sor is not on the path, and SOR_SRUN_MPI to pmi2
# for MPICH and its relatives.
#SBATCH --job-name=overrelax-solver
#SBATCH --ntasks-per-node=1 --exclusive --mem=0
# The ranks get SIGTERM before the time limit, and hand their planes back.
#SBATCH --signal=TERM@120
set -eu
exec srun --mpi="${SOR_SRUN_MPI:-pmix}" --cpu-bind=none --kill-on-bad-exit "${SOR:-sor}" solver-mpi --join "$@"
