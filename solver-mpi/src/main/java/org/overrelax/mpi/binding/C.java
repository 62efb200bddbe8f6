package org.overrelax.mpi.binding;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * Calls C functions whose parameters are all integers or pointers, seven at most.
 *
 * <p>On 64-bit Linux each such parameter takes one register or stack slot, and a function ignores
 * those it does not declare. So one method handle serves every function of every MPI library,
 * whether its handles are ints or pointers, and is linked and compiled once.
 */
@SuppressWarnings("restricted")
final class C {
  private static final int PARAMETERS = 7;
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
                  JAVA_LONG));

  private C() {}

  /** A function of the C library. */
  static MemorySegment function(String name) {
    return Linker.nativeLinker().defaultLookup().findOrThrow(name);
  }

  /** Cast the result to int if the function returns one. */
  static long call(MemorySegment function, long... arguments) {
    long[] a = Arrays.copyOf(arguments, PARAMETERS);
    try {
      return (long) CALL.invokeExact(function, a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
    } catch (Throwable e) {
      throw new LinkageError("a native call failed", e);
    }
  }

  static MemorySegment memory(long address, long bytes) {
    return MemorySegment.ofAddress(address).reinterpret(bytes);
  }

  static String string(long address) {
    return memory(address, Long.MAX_VALUE).getString(0);
  }
}
