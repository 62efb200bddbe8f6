package org.overrelax.core.local;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.overrelax.core.job.Job;
import org.overrelax.core.problem.BadInputException;

/** What this machine can hold. */
public final class Machine {
  private static final Path LINUX_FIGURES = Path.of("/proc/meminfo");
  private static final Pattern AVAILABLE = Pattern.compile("MemAvailable:\\s+(\\d+) kB");

  /** Less than the JVM itself takes. Not asking for so little spares small jobs loading JMX. */
  private static final long TRIFLE = 32 << 20;

  private Machine() {}

  /** The bytes that could be had without swapping, within any container's limit. */
  public static long availableMemory() {
    long limit =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    // The JDK's figure for free memory leaves out the page cache, which Linux gives up on demand.
    try {
      var figure =
          AVAILABLE.matcher(Files.exists(LINUX_FIGURES) ? Files.readString(LINUX_FIGURES) : "");
      return figure.find() ? Math.min(limit, 1024 * Long.parseLong(figure.group(1))) : limit;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Throws {@link BadInputException} unless the whole job fits this machine. */
  public static void requireRoomFor(Job job) {
    long needed = job.bytesNeeded(job.planes());
    long available = needed > TRIFLE ? availableMemory() : TRIFLE;
    if (needed > available) {
      throw new BadInputException(
          "%,d cells need %,d bytes of memory, and %,d are available. Use fewer cells, --method sor, or a fleet (sor submit)"
              .formatted(job.grid().cellCount(), needed, available));
    }
  }
}
