package org.overrelax.mpi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.overrelax.rig.Mpirun;
import org.overrelax.rig.ProcessFixture;
import org.overrelax.rig.Processes;
import org.overrelax.rig.Processes.Running;

/** {@code mpirun sor solve}, with no coordinator. */
class MpirunSolveIT extends ProcessFixture {
  @Test
  void ranksReportOnceWithTheBitsOfOneProcess() throws IOException {
    Path problem = problem(21, 19, 23);
    Running ranks =
        processes.run(Mpirun.MPICH.ranks(3), SOR, "solve", problem, "--json", "--out", "u.npy");
    assertEquals(referenceHash(problem, "--out", "alone.npy"), ranks.hash());
    assertEquals(-1, Files.mismatch(folder.resolve("u.npy"), folder.resolve("alone.npy")));
    assertEquals(3, ranks.json().getAsJsonArray("solvers").size());
  }

  @Test
  void moreRanksThanPlanes() throws IOException {
    Path problem = problem(3, 3);
    Running ranks =
        processes.run(Mpirun.OPEN_MPI.ranks(4), SOR, "solve", problem, "--json", "--method=sor");
    assertEquals(referenceHash(problem, "--method=sor"), ranks.hash());
  }

  @Test
  void abandonedAttemptsLeaveTheClusterReadyAndCheckpointsFitAnyDeal() throws IOException {
    processes.run(Mpirun.OPEN_MPI.ranks(3), Processes.java(AttemptDrill.class), problem(27, 31));
  }

  @Test
  void aBadValueInAnotherRanksSlabIsReportedOnce() throws IOException {
    Files.writeString(
        folder.resolve("bad.toml"),
        "grid.cells = [40, 40]\nequation.k = '70 - x - y'\nboundary.default = { value = 0 }");
    Running ranks = processes.start(Mpirun.MPICH.ranks(2), SOR, "solve", "bad.toml").expect(2);
    assertOneMessage("k is -", ranks);
  }

  @ParameterizedTest
  @EnumSource
  void anotherFamilysLibraryIsRefused(Mpirun mpirun) throws IOException {
    Mpirun.MPICH.ranks(1);
    Mpirun.OPEN_MPI.ranks(1);
    String other = mpirun == Mpirun.MPICH ? "libmpi.so.40" : "libmpich.so.12";
    Running ranks =
        processes.start(mpirun.ranks(2), SOR, "solve", problem(9, 9), "--mpi-library", other);
    assertOneMessage("started 2 ranks but " + other + " sees 1", ranks.expect(1));
  }

  @Test
  void aLibraryThatOneRankLacksEndsTheOthers() throws IOException {
    Path problem = problem(9, 9);
    Running ranks =
        processes.start(
            Mpirun.MPICH.ranks(1),
            SOR,
            "solve",
            problem,
            ":",
            "-n",
            1,
            SOR,
            "solve",
            problem,
            "--mpi-library=/absent/libmpi.so");
    assertOneMessage("rank 1: no MPI library could be loaded", ranks.expect(1));
  }

  private static void assertOneMessage(String text, Running ranks) {
    List<String> messages = ranks.err().lines().filter(line -> line.startsWith("sor:")).toList();
    assertEquals(1, messages.size(), ranks::toString);
    assertTrue(messages.getFirst().contains(text), ranks::toString);
  }
}
