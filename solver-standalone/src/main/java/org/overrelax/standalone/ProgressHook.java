package org.overrelax.standalone;

import java.util.function.Consumer;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Progress;

/** A monitor whose progress goes to a hook in its place. Checkpoints reach it as before. */
public record ProgressHook(Monitor monitor, Consumer<Progress> hook) implements Monitor {
  @Override
  public void progress(Progress progress) {
    hook.accept(progress);
  }

  @Override
  public boolean wantsCheckpoint() {
    return monitor.wantsCheckpoint();
  }

  @Override
  public void checkpoint(Checkpoint checkpoint) {
    monitor.checkpoint(checkpoint);
  }
}
