package org.overrelax.rig;

import java.util.List;

/** The MPI launchers that Debian ships. */
public enum Mpirun {
  OPEN_MPI,
  MPICH;

  /** The words that start so many ranks on this machine. */
  public List<Object> ranks(int count) {
    return switch (this) {
      case OPEN_MPI ->
          List.of(
              Installed.program("mpirun.openmpi", "openmpi-bin"),
              "--allow-run-as-root",
              "--oversubscribe",
              "-n",
              count);
      case MPICH -> List.of(Installed.program("mpirun.mpich", "mpich"), "-n", count);
    };
  }
}
