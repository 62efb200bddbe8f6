package org.overrelax.cli.resume;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.overrelax.core.balance.CostModel;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Progress;
import org.overrelax.core.problem.FileFault;
import org.overrelax.server.state.Disk;

/** Takes one solve's checkpoints: at an interval that follows their cost, and on a signal. */
final class Keeper implements Monitor, AutoCloseable {

  /** Less work than this is not worth keeping a user waiting for. */
  private static final double LEAST_WORTH_SAVING = 1;

  /** The least seconds between checkpoints. */
  private static final double LEAST_GAP = 30;

  private static final Duration LAST_CHECKPOINT = Duration.ofSeconds(80);

  private final Job job;
  private final ResumingEngine engine;
  private final Supplier<Path> file;
  private final Consumer<Progress> listener;
  private final CountDownLatch safe = new CountDownLatch(1);
  private volatile double cost;
  private volatile long lastAt = System.nanoTime();
  private volatile boolean iterating;
  private volatile boolean interrupted;

  Keeper(Job job, ResumingEngine engine, Supplier<Path> file, Consumer<Progress> listener) {
    this.job = job;
    this.engine = engine;
    this.file = file;
    this.listener = listener;
    cost = CostModel.of(job).checkpointSeconds();
  }

  private double unsaved() {
    return (System.nanoTime() - lastAt) / 1e9;
  }

  /** Holds up the process's end until its work is saved. */
  void interrupt() {
    if (iterating && unsaved() > Math.max(LEAST_WORTH_SAVING, cost)) {
      engine.news().accept("Saving a checkpoint; run the same command to go on from it.");
      interrupted = true;
      var _ = Uninterruptibles.awaitUninterruptibly(safe, LAST_CHECKPOINT);
    }
  }

  @Override
  public void progress(Progress progress) {
    iterating = true;
    listener.accept(progress);
  }

  @Override
  public boolean wantsCheckpoint() {
    double waited = unsaved();
    return (interrupted && safe.getCount() > 0)
        || waited >= Math.max(LEAST_GAP, CostModel.CHECKPOINT_RATIO * cost);
  }

  @Override
  public void checkpoint(Checkpoint checkpoint) {
    long start = System.nanoTime();
    try {
      Disk.createPrivateFolder(engine.folder());
      CheckpointFile.write(file.get(), job, checkpoint);
    } catch (IOException e) {
      skip(e);
    } catch (UncheckedIOException e) {
      skip(Objects.requireNonNull(e.getCause()));
    }
    lastAt = System.nanoTime();
    cost = (lastAt - start) / 1e9;
    if (interrupted) {
      safe.countDown();
    }
  }

  private void skip(IOException cause) {
    engine
        .news()
        .accept(
            "No checkpoint could be saved in %s: %s. Name another folder with --checkpoints."
                .formatted(engine.folder(), FileFault.reason(cause)));
  }

  @Override
  public void close() {
    safe.countDown();
  }
}
