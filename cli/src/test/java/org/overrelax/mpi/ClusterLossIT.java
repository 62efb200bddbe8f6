package org.overrelax.mpi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overrelax.rig.Fleet;
import org.overrelax.rig.Mpirun;
import org.overrelax.rig.ProcessFixture;
import org.overrelax.rig.Processes;
import org.overrelax.rig.Processes.Running;

/** A job that loses one cluster to a rank's freeze, and then another to a rank's death. */
class ClusterLossIT extends ProcessFixture {
  @ParameterizedTest
  @CsvSource({"multigrid, 300, MPICH, OPEN_MPI, 1", "sor, 600, OPEN_MPI, MPICH, 0"})
  void theJobEndsWithTheUndisturbedBits(
      String method, int iterations, Mpirun freezes, Mpirun dies, int deadRank) throws IOException {
    Fleet fleet = Fleet.start(processes, SOR, folder);
    Running frozen = fleet.cluster(freezes.ranks(2), "--rank-timeout=3");
    Running dead = fleet.cluster(dies.ranks(2));
    fleet.solver();
    // Thousands of rounds leave time to strike, and the last solver needs none.
    Path problem = problem(8, 24);
    var options =
        List.of("--method", method, "--tolerance=0", "--max-iterations", iterations, "--overlap=1");
    Running job = fleet.submit(problem, 3, options);

    fleet.awaitMetric("overrelax_job_iteration");
    ProcessHandle silent = frozen.rank(1);
    processes.run("kill", "-STOP", silent.pid());
    dead.awaitOutput("attempt 2");
    fleet.awaitRounds(50);
    dead.rank(deadRank).destroyForcibly();

    assertNotEquals(0, frozen.status());
    assertNotEquals(0, dead.status());
    assertTrue(frozen.err().contains("sor: rank 1 has been silent for 3 s"), frozen::toString);
    Processes.await(() -> silent.info().command().isEmpty(), () -> "the frozen rank lives on");
    Running alone = processes.start(SOR, "solve", problem, "--json", options);
    assertEquals(alone.expect(3).hash(), job.expect(3).hash());
    assertEquals(2, job.json().get("recoveries").getAsInt(), processes::transcript);
  }
}
