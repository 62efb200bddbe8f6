package org.overrelax.server.relay;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;

/** Where all jobs' overlap files wait: in memory up to a budget, and on disk past it. */
public final class OverlapSpool {
  private final Path folder;
  private final long budget;
  private final AtomicLong held = new AtomicLong();
  private final Counter spilled;
  final Counter files;
  final Counter bytes;
  final Counter parked;
  final Timer rounds;

  public OverlapSpool(Path folder, long budget, MeterRegistry meters) {
    this.folder = folder;
    this.budget = budget;
    files = counter(meters, "files", "Overlap files relayed");
    bytes = counter(meters, "bytes", "Bytes of overlap files relayed");
    parked = counter(meters, "parked", "Overlap files that had to wait for their receiver");
    spilled = counter(meters, "spilled", "Overlap files that waited on disk");
    rounds =
        Timer.builder("overrelax.round")
            .description("Rounds, each timed from the end of the one before")
            .register(meters);
    Gauge.builder("overrelax.overlap.held.bytes", held::get)
        .description("Memory taken by waiting overlap files")
        .register(meters);
  }

  private static Counter counter(MeterRegistry meters, String name, String description) {
    return Counter.builder("overrelax.overlap." + name).description(description).register(meters);
  }

  boolean tryReserve(long size) {
    return held.getAndUpdate(now -> now + size <= budget ? now + size : now) + size <= budget;
  }

  void free(long size) {
    held.addAndGet(-size);
  }

  FileChannel spill() throws IOException {
    spilled.increment();
    return FileChannel.open(
        Files.createTempFile(folder, "overlap-", ""),
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }
}
