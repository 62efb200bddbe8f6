package org.overrelax.mpi;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CountDownLatch;
import java.util.function.ToIntFunction;
import org.overrelax.core.solve.Solver;
import org.overrelax.mpi.binding.Affinity;
import org.overrelax.mpi.binding.Launch;
import org.overrelax.mpi.binding.Mpi;
import org.overrelax.mpi.binding.MpiException;
import org.overrelax.mpi.post.Post;

/**
 * The life of one process under mpirun.
 *
 * @param library the MPI library, if not the one that matches the launcher
 * @param threads for each rank, if the ranks on a host are not to share its cores
 * @param patience how long a rank may be silent before the whole job is ended
 */
public record MpiJob(
    Launch launch, Optional<String> library, OptionalInt threads, Duration patience) {
  /** Time for rank 0 to report a fault that every rank meets, and so end the others unheard. */
  private static final Duration RANK_0_SPEAKS_FIRST = Duration.ofSeconds(5);

  /** As long as Slurm waits, by default, between SIGTERM and SIGKILL. */
  private static final Duration HAND_BACK = Duration.ofSeconds(30);

  /**
   * Rank 0 runs {@code leader} and returns its exit status. The others serve it, and return 0. If
   * MPI cannot start, this ends the whole job and does not return.
   */
  public int run(ToIntFunction<Cluster> leader) {
    Affinity.undoDefaultBinding(launch, threads);
    Solver.warmUp();
    var post = new Post(start(), patience);
    List<RankProfile> profiles = RollCall.take(post.open(0));
    if (launch.rank() > 0) {
      follow(post);
      return 0;
    }
    try (post) {
      var cluster = new Cluster(post, new RankMap(profiles), threads);
      try {
        return leader.applyAsInt(cluster);
      } finally {
        cluster.dismiss();
      }
    }
  }

  private Mpi start() {
    try {
      return Mpi.start(launch, library);
    } catch (MpiException e) {
      if (launch.rank() > 0) {
        Uninterruptibles.sleepUninterruptibly(RANK_0_SPEAKS_FIRST);
      }
      System.err.println("sor: rank " + launch.rank() + ": " + e.getMessage());
      launch.abort(1);
      throw e;
    }
  }

  /** SIGTERM reaches every rank, and rank 0 needs the others if it is to save their planes. */
  private static void follow(Post post) {
    var dismissed = new CountDownLatch(1);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> {
              var _ = Uninterruptibles.awaitUninterruptibly(dismissed, HAND_BACK);
            }));
    try (post) {
      Follower.follow(post);
    } finally {
      dismissed.countDown();
    }
  }
}
