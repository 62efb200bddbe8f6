package org.overrelax.fleet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.overrelax.cli.resume.ResumingEngine;
import org.overrelax.core.job.Checkpoint;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Result;
import org.overrelax.core.job.Resumable;
import org.overrelax.core.local.LocalEngine;
import org.overrelax.proto.Role;
import org.overrelax.rig.ProcessFixture;
import org.overrelax.rig.Processes;
import org.overrelax.rig.Processes.Running;

/** What a signal does to {@code sor solve} and {@code sor submit}. */
class InterruptionIT extends ProcessFixture {
  private final List<String> news = new ArrayList<>();

  @Test
  void aSolveThatIsStoppedGoesOnFromThere() throws IOException {
    var endless =
        List.of(
            SOR,
            "solve",
            problem(9, 12),
            "--method=sor",
            "--tolerance=0",
            "--max-iterations=2000000000",
            "--threads=1",
            "--checkpoints=kept");
    Running first = processes.start(endless);
    // Starting takes far less, and a solve keeps no checkpoint of its first second.
    Processes.await(
        () -> first.process().info().totalCpuDuration().orElseThrow().toSeconds() >= 5,
        first::toString);
    first.signal("TERM");
    assertTrue(first.expect(143).err().contains("run the same command"), first::toString);
    processes.start(endless).awaitOutput("Going on from iteration");
  }

  @Test
  void aSubmitThatIsStoppedLeavesItsJob() throws IOException {
    try (var fleet = Testbed.overTls(folder.resolve("state"))) {
      Running submit =
          processes.start(SOR, "submit", problem(9, 12), "--join", fleet.token(Role.OPERATOR));
      submit.awaitOutput("waiting for 1 solver");
      submit.signal("TERM");
      assertTrue(submit.expect(143).err().contains("get back to it with 'sor fetch 1'"));
      fleet.solver("a", new Puppet());
      assertEquals("converged", fleet.end(1).getEnding().getStatus());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aResumedSolveHasTheSameBitsAndLeavesNoFile(Method method) throws IOException {
    Task task = Task.of(method, 9, 15);
    interrupt(task);
    task.verify(solve(task));
    assertTrue(news.getFirst().matches("Going on from iteration [1-9].*"), news::toString);
    assertEquals(List.of(), MoreFiles.listFiles(folder));
  }

  @Test
  void changedInputsOrADamagedFileResumeNothing() throws IOException {
    Task task = Task.of(Method.MULTIGRID, 9, 15);
    interrupt(task);
    Task changed = task.with("f", task.problem().f().map(value -> 2 * value));
    changed.verify(solve(changed));
    assertEquals(List.of(), news);

    Testbed.damage(Iterables.getOnlyElement(MoreFiles.listFiles(folder)));
    task.verify(solve(task));
    assertTrue(news.getLast().startsWith("Starting afresh"), news::toString);
  }

  private Result solve(Task task) {
    return new ResumingEngine(new LocalEngine(2), folder, news::add)
        .solve(task.problem(), task.options(), _ -> {});
  }

  /** Runs a solve that dies just after a checkpoint. */
  private void interrupt(Task task) {
    Resumable dying =
        (job, inputs, resume, keeper) ->
            new LocalEngine(1)
                .run(
                    job,
                    inputs,
                    resume,
                    new Monitor() {
                      @Override
                      public boolean wantsCheckpoint() {
                        return true;
                      }

                      @Override
                      public void checkpoint(Checkpoint checkpoint) {
                        if (checkpoint.iteration() >= 3) {
                          keeper.checkpoint(checkpoint);
                          throw new CancellationException();
                        }
                      }
                    });
    var engine = new ResumingEngine(dying, folder, news::add);
    assertThrows(
        CancellationException.class, () -> engine.solve(task.problem(), task.options(), _ -> {}));
  }
}
