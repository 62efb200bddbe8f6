package org.overrelax.mpi.binding;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The constants of {@code mpi.h} that we use, which differ between families of libraries. */
record Abi(
    long world, long bytes, long errorsReturn, long ignoreStatus, int anySource, int serialized) {
  private static final Abi MPICH = new Abi(0x44000000, 0x4c00010d, 0x54000001, 1, -2, 2);

  /** Chapter 20 of the MPI 5.0 standard. */
  private static final Abi STANDARD = new Abi(0x101, 0x247, 0x143, 0, -1, 2048);

  static Abi of(Library library) {
    if (followsStandard(library)) {
      return STANDARD;
    }
    if (library.has("ompi_mpi_comm_world")) {
      return new Abi(
          library.symbol("ompi_mpi_comm_world").address(),
          library.symbol("ompi_mpi_byte").address(),
          library.symbol("ompi_mpi_errors_return").address(),
          0,
          -1,
          2);
    }
    // MPICH's mpi.h defines MPI_DUP_FN as this function, so all who share its ABI export it.
    if (library.has("MPIR_Dup_fn")) {
      return MPICH;
    }
    throw new MpiException(
        library.name()
            + " is not Open MPI, a relative of MPICH or a library with the MPI 5 ABI;"
            + " name one that is with --mpi-library");
  }

  /** An MPI 5 library with an ABI of its own gives the version as -1. */
  private static boolean followsStandard(Library library) {
    if (!library.has("MPI_Abi_get_version")) {
      return false;
    }
    try (var arena = Arena.ofConfined()) {
      MemorySegment major = arena.allocate(JAVA_INT);
      MemorySegment minor = arena.allocate(JAVA_INT);
      C.call(library.symbol("MPI_Abi_get_version"), major.address(), minor.address());
      return major.get(JAVA_INT, 0) == 1;
    }
  }
}
