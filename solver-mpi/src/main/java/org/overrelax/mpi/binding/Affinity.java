package org.overrelax.mpi.binding;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalInt;

/** The cores that a process may run on. */
public final class Affinity {
  /** Enough for Linux's largest configuration, of 8,192 processors. */
  private static final int MASK_BYTES = 1024;

  private Affinity() {}

  public static BitSet own() {
    return of(ProcessHandle.current());
  }

  /**
   * Unasked, Open MPI binds each rank to one core or one socket, as suits ranks of one thread. If
   * that leaves this rank too few cores, it takes back those of its launcher.
   *
   * @param threads what the user asked for; otherwise the ranks on a host share its cores
   */
  public static void undoDefaultBinding(Launch launch, OptionalInt threads) {
    if (launch.boundByDefault()) {
      BitSet allowed = ProcessHandle.current().parent().map(Affinity::of).orElseGet(Affinity::own);
      if (own().cardinality() < threads.orElse(allowed.cardinality() / launch.ranksOnHost())) {
        bindEveryThread(allowed);
      }
    }
  }

  private static BitSet of(ProcessHandle process) {
    try (var arena = Arena.ofConfined()) {
      MemorySegment mask = arena.allocate(MASK_BYTES, Long.BYTES);
      C.call(C.function("sched_getaffinity"), process.pid(), MASK_BYTES, mask.address());
      return BitSet.valueOf(mask.toArray(JAVA_BYTE));
    }
  }

  private static void bindEveryThread(BitSet cores) {
    try (var arena = Arena.ofConfined();
        var threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
      var mask = arena.allocateFrom(JAVA_BYTE, Arrays.copyOf(cores.toByteArray(), MASK_BYTES));
      for (Path thread : threads) {
        long id = Long.parseLong(String.valueOf(thread.getFileName()));
        C.call(C.function("sched_setaffinity"), id, MASK_BYTES, mask.address());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
