package org.overrelax.mpi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.overrelax.rig.Installed;
import org.overrelax.rig.Mpirun;
import org.overrelax.rig.ProcessFixture;
import org.overrelax.rig.Processes;

/** The binding and the rounds, over each family of real MPI libraries. */
class MessagingIT extends ProcessFixture {
  private static final List<String> DRILLS = Processes.java(Drills.class);

  @Test
  void openMpiCarriesRoundsThroughATreeOfTwoLevels() throws IOException {
    assertPassed(10, "libmpi.so.40", Mpirun.OPEN_MPI.ranks(10), DRILLS, "unread", "rounds");
  }

  @Test
  void mpichCarriesRoundsAndALetterPastTwoGigabytes() throws IOException {
    assertPassed(3, "libmpich.so.12", Mpirun.MPICH.ranks(3), DRILLS, "unread", "rounds", "huge");
  }

  @Test
  void theStandardAbiServesToo() throws IOException {
    Path prefix = mpich5();
    processes.export("SOR_MPI_LIBRARY", prefix.resolve("lib/libmpi_abi.so.1"));
    assertPassed(2, "libmpi_abi", prefix.resolve("bin/mpirun"), "-n", 2, DRILLS, "rounds");
  }

  @Test
  void theLibraryBesideTheLauncherIsPreferred() throws IOException {
    Path prefix = mpich5();
    String library = prefix.resolve("lib/libmpi.so.12").toString();
    assertPassed(2, library, prefix.resolve("bin/mpirun"), "-n", 2, DRILLS, "rounds");
  }

  private static Path mpich5() throws IOException {
    Path prefix = ROOT.resolve(".build/mpich5");
    return Files.exists(prefix)
        ? prefix.toRealPath()
        : Installed.lacking("MPICH 5 (micromamba create -p .build/mpich5 -c conda-forge mpich=5)");
  }

  private void assertPassed(int ranks, String library, Object... command) throws IOException {
    List<String> lines = processes.run(command).out().lines().toList();
    assertEquals(ranks, lines.size(), lines::toString);
    assertTrue(lines.stream().allMatch(line -> line.contains(library)), lines::toString);
  }
}
