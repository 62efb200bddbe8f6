package org.overrelax.cli.resume;

import com.google.common.hash.Hashing;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.overrelax.cli.fleet.OnSignal;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Engine;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Options;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.job.Progress;
import org.overrelax.core.job.Result;
import org.overrelax.core.job.Resumable;
import org.overrelax.core.problem.Problem;
import org.overrelax.proto.Protocol;
import org.overrelax.proto.Records;

/**
 * Keeps a long solve's checkpoint in a folder, under a name made from the job and its inputs, and
 * goes on from it when the same solve is asked for again.
 */
public record ResumingEngine(Resumable engine, Path folder, Consumer<String> news)
    implements Engine {
  private static final String NAME = "checkpoint-[0-9a-f]{32}-[0-9a-f]+(\\.\\d+)?";

  /** Checkpoints that nobody comes back for are deleted after this long. */
  private static final Duration KEPT = Duration.ofDays(30);

  @Override
  public Result solve(Problem problem, Options options, Consumer<Progress> listener) {
    Job job = Job.of(problem, options);
    var hash = Hashing.murmur3_128(Protocol.VERSION).hashBytes(job.toBytes());
    String stem = "checkpoint-" + hash + "-";
    var inputs = new DigestedInputs(job.inputs(problem));
    Supplier<Path> file = () -> folder.resolve(stem + inputs.digest());
    try (var keeper = new Keeper(job, this, file, listener);
        var _ = new OnSignal(keeper::interrupt)) {
      Result result;
      if (checkpoints().stream().noneMatch(kept -> kept.getName().startsWith(stem))) {
        result = engine.run(job, inputs, Optional.empty(), keeper);
      } else {
        var record = MemorySegment.ofArray(new double[job.inputArrays() * job.cellsPerPlane()]);
        for (int plane = 0; plane < job.planes(); plane++) {
          inputs.read(plane, record);
        }
        result = resume(job, job.inputs(problem), file.get().toFile(), keeper);
      }
      tidy(file.get().toFile());
      return result;
    }
  }

  private Result resume(Job job, PlaneSource inputs, File file, Monitor keeper) {
    if (file.exists()) {
      try (var in = new BufferedInputStream(new FileInputStream(file))) {
        Checkpoint checkpoint = CheckpointFile.read(in);
        news.accept(
            "Going on from iteration " + checkpoint.iteration() + " of an interrupted run.");
        return engine.run(job, inputs, Optional.of(checkpoint), keeper);
      } catch (IOException | Records.DamagedException e) {
        news.accept("Starting afresh, as " + file + " is unusable: " + e.getMessage());
      }
    }
    return engine.run(job, inputs, Optional.empty(), keeper);
  }

  private List<File> checkpoints() {
    File[] files = folder.toFile().listFiles((_, name) -> name.matches(NAME));
    return files == null ? List.of() : List.of(files);
  }

  private void tidy(File finished) {
    for (File file : checkpoints()) {
      boolean forgotten = System.currentTimeMillis() - file.lastModified() > KEPT.toMillis();
      if (forgotten || file.getName().startsWith(finished.getName())) {
        var _ = file.delete();
      }
    }
  }
}
