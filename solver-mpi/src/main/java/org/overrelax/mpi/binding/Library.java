package org.overrelax.mpi.binding;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;

/** A loaded MPI library. It stays loaded for the life of the process. */
record Library(String name, long handle) {
  /** RTLD_NOW | RTLD_GLOBAL: Open MPI's plug-ins look for its symbols in the global scope. */
  private static final int MODE = 0x102;

  /** UCX and PSM would take over SIGSEGV, which the JVM raises and handles in normal running. */
  private static final Map<String, String> LEAVE_SIGNALS_ALONE =
      Map.of("UCX_ERROR_SIGNALS", "", "IPATH_NO_BACKTRACE", "1", "HFI_NO_BACKTRACE", "1");

  private static final MemorySegment SETENV = C.function("setenv");
  private static final MemorySegment DLOPEN = C.function("dlopen");
  private static final MemorySegment DLERROR = C.function("dlerror");
  private static final MemorySegment DLSYM = C.function("dlsym");

  /** Loads the first of these paths or names that loads. */
  static Library load(List<String> candidates) {
    try (var arena = Arena.ofConfined()) {
      LEAVE_SIGNALS_ALONE.forEach((name, value) ->
          C.call(
              SETENV, arena.allocateFrom(name).address(), arena.allocateFrom(value).address(), 1));
      var faults = new StringBuilder();
      for (String candidate : candidates) {
        long handle = C.call(DLOPEN, arena.allocateFrom(candidate).address(), MODE);
        if (handle != 0) {
          return new Library(candidate, handle);
        }
        long fault = C.call(DLERROR);
        faults.append("\n  ").append(fault == 0 ? candidate : C.string(fault));
      }
      throw new MpiException(
          "no MPI library could be loaded; load your site's MPI module, or name the library with"
              + " --mpi-library or SOR_MPI_LIBRARY"
              + faults);
    }
  }

  boolean has(String symbol) {
    return address(symbol) != 0;
  }

  MemorySegment symbol(String symbol) {
    if (!has(symbol)) {
      throw new MpiException(name + " lacks " + symbol + "; is it an MPI library?");
    }
    return MemorySegment.ofAddress(address(symbol));
  }

  private long address(String symbol) {
    try (var arena = Arena.ofConfined()) {
      return C.call(DLSYM, handle, arena.allocateFrom(symbol).address());
    }
  }
}
