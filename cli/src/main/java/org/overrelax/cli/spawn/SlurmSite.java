package org.overrelax.cli.spawn;

import com.google.common.collect.ImmutableList;
import java.nio.file.Path;
import java.util.List;

/**
 * A cluster, reached through its batch system. Slurm keeps a job's script, so the script holds only
 * the token's path, which the nodes must be able to read.
 *
 * @param sbatchOptions the user's, which override ours
 * @param launcher mpirun or srun, and its options
 */
public record SlurmSite(List<String> sbatchOptions, List<String> launcher, String fleet, Path token)
    implements Site {
  @Override
  public List<Reply> start(String sor, List<String> options) {
    var solver =
        ImmutableList.<String>builder()
            .addAll(launcher)
            .add(sor, "solver-mpi", "--join", token.toAbsolutePath().toString())
            .addAll(options);
    var sbatch =
        ImmutableList.<String>builder()
            .add("sbatch")
            .addAll(sbatchOptions)
            .add("--job-name=" + jobName());
    String script =
        """
        #!/bin/sh
        #SBATCH --ntasks-per-node=1 --exclusive --mem=0
        exec %s
        """
            .formatted(Shell.quote(solver.build()));
    return List.of(Shell.run("slurm", sbatch.build(), script));
  }

  @Override
  public List<Reply> stop() {
    Reply reply = Shell.run("slurm", List.of("scancel", "--me", "--name=" + jobName()), "");
    return List.of(
        reply.succeeded() ? new Reply("slurm", true, "cancelled any job " + jobName()) : reply);
  }

  private String jobName() {
    return "overrelax-" + fleet;
  }
}
