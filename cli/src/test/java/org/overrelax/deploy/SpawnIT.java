package org.overrelax.deploy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.overrelax.proto.Token;
import org.overrelax.rig.Fleet;
import org.overrelax.rig.Mpirun;
import org.overrelax.rig.ProcessFixture;
import org.overrelax.rig.Processes.Running;

/** {@code sor spawn} and the batch scripts, against a real sshd and a real Slurm. */
class SpawnIT extends ProcessFixture {
  private Fleet fleet;
  private Path sor;
  private List<Object> spawn;

  @BeforeEach
  void startCoordinator() throws IOException {
    fleet = Fleet.start(processes, SOR, folder);
    sor = folder.resolve("the sor command");
    Files.writeString(sor, "#!/bin/sh\nexec '" + String.join("' '", SOR) + "' \"$@\"\n");
    Files.setPosixFilePermissions(sor, PosixFilePermissions.fromString("rwx------"));
    spawn = List.of(SOR, "spawn", "--join", fleet.solverToken());
  }

  @Test
  void sshStartsOneSolverAHostAndStopsIt() throws IOException {
    Files.writeString(folder.resolve("hosts"), "workstation slots=1\n");
    var overSsh = List.of(spawn, "--hosts", "hosts", "--ssh", Sshd.start(processes, folder));
    Running missing = processes.start(overSsh, "--sor", "/absent/sor").expect(1);
    assertTrue(missing.err().contains("/absent/sor"), missing::toString);

    String name = "it's $HOME";
    Running started = processes.run(overSsh, "--sor", sor, "--", "--name", name);
    var said = Pattern.compile("process (\\d+), logging to (.*)").matcher(started.out());
    assertTrue(said.find(), started::toString);
    ProcessHandle solver = ProcessHandle.of(Long.parseLong(said.group(1))).orElseThrow();
    try {
      Path token = Path.of(said.group(2)).resolveSibling("solver.token");
      assertEquals(
          "rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(token)));
      String commandLine = Files.readString(Path.of("/proc/" + solver.pid(), "cmdline"));
      assertFalse(commandLine.contains(Token.read(token).secret()));
      assertTrue(processes.run(overSsh, "--sor", sor).out().contains("already running"));
      var solvers = fleet.submit(problem(20, 20), 1).expect(0).json().getAsJsonArray("solvers");
      assertEquals(name, solvers.get(0).getAsJsonObject().get("name").getAsString());
      assertEquals("workstation: stopped\n", processes.run(overSsh, "--stop").out());
      assertFalse(Files.exists(token));
    } finally {
      solver.destroyForcibly();
    }
  }

  @Test
  void theOperatorsTokenIsNotHandedOut() throws IOException {
    Running refused = processes.start(SOR, "spawn", "--slurm", "--join", fleet.operatorToken());
    assertTrue(refused.expect(2).err().contains("use solver.token"), refused::toString);
  }

  @Test
  void slurmRunsBothScriptsAndASpawnedCluster() throws IOException {
    Object mpich = Mpirun.MPICH.ranks(1).getFirst();
    Path problem = problem(30, 30);
    String expected = referenceHash(problem);
    processes.export("SOR", sor);
    try (Slurm slurm = Slurm.start(processes, folder)) {
      var sbatch = List.of("sbatch", "--ntasks-per-node=2", "--output=job.out");
      processes.run(sbatch, ROOT.resolve("deploy/slurm/solve.sbatch"), problem, "--json");
      slurm.awaitEmptyQueue();
      String report = Files.readString(folder.resolve("job.out"));
      assertTrue(report.contains(expected) && report.contains("rank 1"), report);

      processes.export("SOR_SRUN_MPI", "pmi2");
      processes.run(sbatch, ROOT.resolve("deploy/slurm/solver.sbatch"), fleet.solverToken());
      assertEquals(expected, fleet.submit(problem, 1).expect(0).hash());
      processes.run("scancel", "--name=overrelax-solver");
      slurm.awaitEmptyQueue();

      processes.run(
          spawn, "--slurm", "--sor", sor, "--sbatch=--ntasks-per-node=2", "--launcher", mpich);
      assertEquals(expected, fleet.submit(problem, 1).expect(0).hash());
      processes.run(spawn, "--slurm", "--stop");
      slurm.awaitEmptyQueue();
    }
  }
}
