package org.overrelax.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.ObjectArrays;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.overrelax.rig.Processes;

/** The fleet's commands, as an operator types them. */
class ConsoleTest extends Terminal {
  private static final String PROBLEM =
      """
      grid.cells = [13, 11]
      equation = { k = "1 + x", f = 1 }
      boundary.default = { value = 0 }
      """;

  private CompletableFuture<Run> coordinator;
  private CompletableFuture<Run> solver;
  private Path problem;

  /** The solver starts first, and waits for its token. */
  @BeforeEach
  void start() {
    problem = file("problem.toml", PROBLEM);
    solver = solver("one --group lab");
    coordinator = background("coordinator --listen 127.0.0.1:0 --state", folder.resolve("state"));
    Processes.await(
        () -> Files.exists(folder.resolve("state/operator.token")), coordinator::toString);
  }

  @AfterEach
  void halt() {
    assertEquals("true", operate("halt --json").ends(Exit.OK).text("halted"));
    assertEquals(Exit.OK, coordinator.join().status());
  }

  @Test
  void aJobGoesFromSubmitToRemove() {
    Run alone = solve(PROBLEM).ends(Exit.OK);
    assertEquals("1", operate("submit --detach", problem).ends(Exit.OK).out().strip());
    Run fetched = operate("fetch 1 --json --out", folder.resolve("fetched.npy")).ends(Exit.OK);
    assertEquals(alone.text("sha256"), fetched.text("sha256"));
    assertArrayEquals(u(), values("fetched.npy"));
    assertEquals("one", fetched.text("solvers.0.name"));
    assertEquals(1, fetched.number("solvers.0.heterogeneity"));
    assertTrue(fetched.number("efficiency") > 0 && fetched.number("speedup") <= 1.001);

    operate("jobs").ends(Exit.OK, "problem.toml", "13x11", "converged");
    assertEquals("converged", operate("jobs --json").text("jobs.0.status"));
    operate("status 1").ends(Exit.OK, "attempt 1 starts at iteration 0 on one (11 planes)");
    assertEquals(
        alone.number("iterations"), operate("status 1 --json").number("ending.iterations"));
    operate("remove 1").ends(Exit.OK, "Removed job 1.");
    operate("fetch 1").ends(Exit.BAD_INPUT, "there is no job 1");
  }

  @Test
  void theCutAxisCanBeChosen() {
    Run across = operate("submit --json --cut-axis x", problem).ends(Exit.OK);
    assertEquals(13, across.number("solvers.0.planes"));
    assertEquals(sor("solve --json --cut-axis x", problem).text("sha256"), across.text("sha256"));
    operate("submit --cut-axis z", problem).ends(Exit.BAD_INPUT, "no z axis");
  }

  @Test
  void aWaitEndsAndSaysHowToGetBack() {
    Run waited = operate("submit --group nobody --timeout 1", problem);
    assertEquals(Exit.FAILURE, waited.status());
    assertTrue(waited.err().contains("waiting for 1 solver in group 'nobody'"), waited::toString);
    assertTrue(waited.err().contains("'sor fetch 1'"), waited::toString);
    assertEquals("cancelled", operate("cancel 1 --json").ends(Exit.OK).text("status"));
    assertEquals("cancelled", operate("fetch 1 --json").ends(Exit.FAILURE).text("status"));
  }

  @Test
  void solversAreListedRegroupedAndDrained() {
    CompletableFuture<Run> other = solver("t\"wo --cpu-share 0.5");
    operate("submit --solvers 2 --balance equal --max-iterations 1", problem)
        .ends(Exit.STOPPED_SHORT, "on 2 solvers");
    operate("solvers").ends(Exit.OK, "one", "idle", "lab", "times as fast");
    assertTrue(operate("solvers --json").number("spread") >= 1);
    operate("topology").ends(Exit.OK, "coordinator", "B/s");
    operate("topology --graphviz").ends(Exit.OK, "\"t\\\"wo\" -> \"coordinator\"");
    assertTrue(operate("topology --json").number("links.1.latency") > 0);
    operate("group one --add night --drop lab").ends(Exit.OK, "[night]");
    operate("drain three").ends(Exit.BAD_INPUT, "no solver is named 'three'");
    operate("drain one").ends(Exit.OK, "one has left.");
    assertEquals(Exit.OK, solver.join().status());
    assertFalse(other.isDone());
  }

  @Test
  void mistakesAreNamed() {
    operate("submit --detach --out u.npy", problem).ends(Exit.BAD_INPUT, "sor fetch");
    operate("submit --pin nothing", problem).ends(Exit.BAD_INPUT, "0 solvers offer");
    operate("submit --after 7", problem).ends(Exit.BAD_INPUT, "there is no job 7");
    operate("submit --result-as g", problem).ends(Exit.BAD_INPUT, "there is no field 'g'");
    operate("submit", file("loose.toml", "grid.cells = [5, 5]\nequation.f = 1"))
        .ends(Exit.BAD_INPUT);
    operate("rotate everything").ends(Exit.BAD_INPUT, "'solver' or 'operator'");
    sor("jobs --join", problem).ends(Exit.BAD_INPUT, "is not a token");
    sor("coordinator --listen 127.0.0.1:0 --state", folder.resolve("state"))
        .ends(Exit.BAD_INPUT, "another coordinator");
  }

  private CompletableFuture<Run> solver(String nameAndMore) {
    return background(
        "solver --threads 1 --warm-up 0 --name",
        nameAndMore,
        "--join",
        folder.resolve("state/solver.token"));
  }

  private static CompletableFuture<Run> background(Object... words) {
    return CompletableFuture.supplyAsync(() -> sor(words), Thread.ofPlatform().daemon()::start);
  }

  private Run operate(Object... words) {
    return sor(
        ObjectArrays.concat(
            words, new Object[] {"--join", folder.resolve("state/operator.token")}, Object.class));
  }
}
