package org.overrelax.cli;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.overrelax.cli.spawn.Host;
import org.overrelax.cli.spawn.Reply;
import org.overrelax.cli.spawn.Site;
import org.overrelax.cli.spawn.SlurmSite;
import org.overrelax.cli.spawn.SshSite;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.proto.Role;
import org.overrelax.proto.Token;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sor spawn}. */
@Command(name = "spawn", description = "Start or stop solvers over ssh, or through Slurm.")
final class SpawnCommand implements Callable<Integer> {
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  @Option(
      names = "--join",
      required = true,
      paramLabel = "TOKEN_FILE",
      description = "The coordinator's solver.token.")
  private Path tokenFile = Path.of("");

  @Option(
      names = "--coordinator",
      paramLabel = "HOST:PORT",
      description = "Where the solvers reach the coordinator, if not at the token's address.")
  private @Nullable HostAndPort coordinator;

  @Option(
      names = "--hosts",
      paramLabel = "FILE",
      description = "Start one solver on each host of this MPI-style host file.")
  private @Nullable Path hosts;

  @Option(names = "--slurm", description = "Submit one MPI solver, with a rank on each node.")
  private boolean slurm;

  @Option(names = "--stop", description = "Stop the solvers that spawn started for this token.")
  private boolean stop;

  @Option(
      names = "--sor",
      paramLabel = "PATH",
      defaultValue = "${env:SOR_COMMAND:-sor}",
      description = "The sor command there. Default: the same path as here.")
  private String sor = "";

  @Option(
      names = "--ssh",
      paramLabel = "COMMAND",
      description = "How to log in, such as 'ssh -J gateway'. Default: ssh.")
  private String ssh = "ssh";

  @Option(
      names = "--sbatch",
      paramLabel = "OPTION",
      description = "An option for sbatch, such as --sbatch=--nodes=16. Repeatable.")
  private List<String> sbatch = new ArrayList<>();

  @Option(
      names = "--launcher",
      paramLabel = "COMMAND",
      description = "How the job starts its ranks, such as 'srun --mpi=pmix'. Default: mpirun.")
  private String launcher = "mpirun";

  @Parameters(paramLabel = "-- OPTION", description = "Options for each solver.")
  private List<String> options = new ArrayList<>();

  @Override
  public Integer call() {
    var solverOptions = new ArrayList<>(options);
    if (coordinator != null) {
      solverOptions.add("--coordinator=" + coordinator);
    }
    List<Reply> replies = stop ? site().stop() : site().start(sor, solverOptions);
    for (Reply reply : replies) {
      (reply.succeeded() ? System.out : System.err).println(reply.subject() + ": " + reply.text());
    }
    return replies.stream().allMatch(Reply::succeeded) ? Exit.OK : Exit.FAILURE;
  }

  private Site site() {
    if (slurm == (hosts != null)) {
      throw new BadInputException("give either --hosts FILE or --slurm");
    }
    Token token = Token.read(tokenFile);
    if (token.role() != Role.SOLVER) {
      throw new BadInputException(
          tokenFile + " would let every host read results and steer the fleet; use solver.token");
    }
    String fleet = token.fingerprint().substring(0, 8);
    return hosts == null
        ? new SlurmSite(sbatch, WORDS.splitToList(launcher), fleet, tokenFile)
        : new SshSite(Host.readAll(hosts), WORDS.splitToList(ssh), fleet, token.reveal());
  }
}
