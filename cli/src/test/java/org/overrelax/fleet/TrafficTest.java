package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.overrelax.fleet.Clients.equal;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.overrelax.core.job.Method;
import org.overrelax.rig.Processes;
import org.overrelax.server.TlsEndpoint;

/** Large files, and many jobs, over real TLS. */
class TrafficTest extends FleetFixture {
  @Test
  void largeOverlapsWaitOnDiskWhenMemoryIsShort() throws IOException {
    try (var fleet = new Testbed(folder, TlsEndpoint.loopback(), Testbed.PATIENT, 0)) {
      List.of("a", "b").forEach(name -> fleet.solver(name, new Puppet()));
      Task task =
          Task.of(Method.SOR, 95, 47, 21)
              .with(options -> options.withMaxIterations(8).withOverlap(9));
      fleet.verify(fleet.submit(task, equal(2)), task);
      assertFalse(fleet.coordinator().metrics().contains("overrelax_overlap_spilled_total 0.0"));
      Processes.await(
          () -> openFiles().noneMatch(file -> file.contains("/spool/")), () -> "a file stays open");
    }
  }

  @Test
  void smallJobsLeaveNothingBehind() throws IOException {
    try (var fleet = Testbed.overTls(folder)) {
      List.of("a", "b").forEach(name -> fleet.solver(name, new Puppet()));
      run(fleet, 20);
      long files = openFiles().count();
      int threads = ManagementFactory.getThreadMXBean().getThreadCount();
      long heap = heapInUse();
      run(fleet, 100);
      assertTrue(openFiles().count() < files + 20);
      assertTrue(ManagementFactory.getThreadMXBean().getThreadCount() < threads + 20);
      assertTrue(heapInUse() < heap + (4 << 20));
    }
  }

  private void run(Testbed fleet, int jobs) {
    Task task = Task.small().with(options -> options.withMaxIterations(1));
    for (int i = 0; i < jobs; i++) {
      fleet.operator.remove(fleet.verify(fleet.submit(task, equal(2)), task).getId());
      assertNoFault();
    }
  }

  private static long heapInUse() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static Stream<String> openFiles() {
    return Arrays.stream(new File("/proc/self/fd").listFiles()).map(TrafficTest::target);
  }

  private static String target(File link) {
    try {
      return Files.readSymbolicLink(link.toPath()).toString();
    } catch (IOException closed) {
      return "";
    }
  }
}
