package org.overrelax.core.kernel;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import com.google.common.util.concurrent.Uninterruptibles;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Zeroed native memory, all freed together. An {@code Arena} would touch every page from one thread
 * before huge pages could be asked for; {@code calloc} leaves that to the threads that use them.
 */
public final class Memory implements AutoCloseable {
  private static final long HUGE_PAGE = 2 << 20;
  private static final long CACHE_LINE = 64;
  private static final int MADV_DONTNEED = 4;
  private static final int MADV_HUGEPAGE = 14;
  private static final int MADV_POPULATE_WRITE = 23;

  /** Arrays that start alike would compete for the same cache sets. */
  private static final long STAGGER = 37 * CACHE_LINE;

  /** One shape for all three functions, since each shape takes the JVM tens of milliseconds. */
  @SuppressWarnings("restricted")
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

  private static final MemorySegment CALLOC = libc("calloc");
  private static final MemorySegment FREE = libc("free");
  private static final MemorySegment MADVISE = libc("madvise");

  private final List<Long> blocks = new ArrayList<>();
  private long allocated;
  private long next;
  private long end;
  private @Nullable Thread clearer;

  /** Returns the address of so many zero bytes, aligned to a cache line. */
  public synchronized long allocate(long bytes) {
    long size = bytes + CACHE_LINE - 1 & -CACHE_LINE;
    if (size >= HUGE_PAGE) {
      if (size + STAGGER > end - next) {
        return block(size);
      }
      next += STAGGER;
    }
    if (size > end - next || next == 0) {
      long room = Math.max(size, Math.clamp(allocated, 1 << 16, 16 * HUGE_PAGE));
      next = block(room);
      end = next + room;
    }
    allocated += size;
    next += size;
    return next - size;
  }

  /**
   * Sets aside room for the next allocations. Another thread has Linux, 5.14 or later, clear the
   * pages of the first {@code certain} bytes, so that their first use need not wait.
   */
  public synchronized void reserve(long bytes, long certain) {
    next = block(bytes);
    end = next + bytes;
    long first = next + HUGE_PAGE - 1 & -HUGE_PAGE;
    long last = next + Math.min(bytes, certain) & -HUGE_PAGE;
    if (first < last) {
      clearer = Thread.ofPlatform().daemon().name("sor-pages").start(() -> populate(first, last));
    }
  }

  private static void populate(long from, long to) {
    for (long page = from; page < to && !Thread.interrupted(); page += HUGE_PAGE) {
      call(MADVISE, page, HUGE_PAGE, MADV_POPULATE_WRITE);
    }
  }

  /** Returns the address of a copy. */
  public long copy(MemorySegment bytes) {
    long address = allocate(bytes.byteSize());
    Native.view(address, bytes.byteSize()).copyFrom(bytes);
    return address;
  }

  private long block(long size) {
    boolean huge = size >= HUGE_PAGE;
    long stagger = STAGGER * (blocks.size() % 16);
    long alignment = huge ? HUGE_PAGE : CACHE_LINE;
    long start = call(CALLOC, size + stagger + alignment, 1, 0);
    if (start == 0) {
      throw new OutOfMemoryError("no room for %,d more bytes".formatted(size));
    }
    blocks.add(start);
    long aligned = start + alignment - 1 & -alignment;
    if (huge) {
      call(MADVISE, aligned, size + stagger & -HUGE_PAGE, MADV_HUGEPAGE);
    }
    return aligned + stagger;
  }

  /** Gives back the whole huge pages in a range that will not be read again. */
  public static void discard(long from, long to) {
    long first = from + HUGE_PAGE - 1 & -HUGE_PAGE;
    long last = to & -HUGE_PAGE;
    if (first < last) {
      call(MADVISE, first, last - first, MADV_DONTNEED);
    }
  }

  @Override
  public synchronized void close() {
    if (clearer != null) {
      clearer.interrupt();
      Uninterruptibles.joinUninterruptibly(clearer);
    }
    blocks.forEach(block -> call(FREE, block, 0, 0));
    blocks.clear();
    next = 0;
    end = 0;
  }

  private static MemorySegment libc(String name) {
    return Linker.nativeLinker().defaultLookup().findOrThrow(name);
  }

  private static long call(MemorySegment function, long first, long second, long third) {
    try {
      return (long) CALL.invokeExact(function, first, second, third);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
