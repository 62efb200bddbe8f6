package org.overrelax.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Solve, with check and init. */
class SolveCommandTest extends Terminal {
  private static final String PLATE =
      """
      grid.cells = [30, 20]
      equation.k = "x > 1 or y > 1"
      boundary.x_max.value = 0
      regions."the \\"heater\\"" = { box = { x = [5, 9] }, source = 6 }
      probes.dead = [0.5, 0.5]
      """;

  @Test
  void theReportHoldsEveryPromisedKey() throws IOException {
    Run run = solve(PLATE).ends(Exit.OK);
    assertEquals(1, run.out().lines().count());
    assertEquals("", run.err());
    assertEquals("converged", run.text("status"));
    String keys =
        "version iterations residual recoveries seconds.read seconds.setup seconds.solve seconds.write"
            + " solvers.0.compute solvers.0.communication solvers.0.idle";
    Splitter.on(' ').split(keys).forEach(key -> assertTrue(run.number(key) >= 0, key));
    assertEquals("local", run.text("solvers.0.name"));
    assertEquals(20, run.number("solvers.0.planes"));
    assertEquals(6, run.number("flux.the \"heater\""), 1e-12);
    assertEquals(-6, run.number("flux.x_max"), 1e-6);
    assertEquals(0, run.number("budget.imbalance"), 1e-6);
    assertTrue(run.at("probes.dead").isJsonNull());

    byte[] npy = Files.readAllBytes(folder.resolve("u.npy"));
    assertEquals(
        Hashing.sha256().hashBytes(npy, 128, 600 * Double.BYTES).toString(), run.text("sha256"));
  }

  @Test
  void aJobThatStopsShortSaysSoAndStillWritesItsField() {
    Run run = solve(PLATE, "--method sor --omega 1.5 --tolerance 0 --max-iterations 0.7e1");
    assertEquals("iteration-limit", run.ends(Exit.STOPPED_SHORT).text("status"));
    assertEquals(7, run.number("iterations"));
    assertEquals(600, u().length);
    sor("solve", folder.resolve("problem.toml"), "--max-iterations 1")
        .ends(Exit.STOPPED_SHORT, "NOT CONVERGED");
  }

  @ParameterizedTest
  @CsvSource({
    "--omega 2, between 0 and 2",
    "--tolerance -1, tolerance",
    "--tolerance 0, max-iterations",
    "--threads 0, --threads",
    "--checkpoints=, not the name of a file",
    "--max-iterations 2.5, not a whole number",
    "--tolerance 1%, not a number",
    "--coordinator head, not HOST:PORT",
    "--coordinator localhost:7878, needs a fleet",
    "--checkpoints pom.xml/kept, not a writable folder",
    "--method jacobi, jacobi",
    "--tolerence 1e-3, --tolerance",
    "--out u.doc, names no format"
  })
  void badOptionsEndBeforeAnythingIsWritten(String options, String words) {
    solve(PLATE, options).ends(Exit.BAD_INPUT, words);
    assertFalse(Files.exists(folder.resolve("u.npy")));
  }

  @Test
  void theHelpListsTheCommands() {
    sor("--help").ends(Exit.OK, "solve", "tortuosity", "coordinator");
    sor("help solve").ends(Exit.OK, "--tolerance");
    sor("").ends(Exit.BAD_INPUT, "tortuosity");
    sor("slove").ends(Exit.BAD_INPUT, "sor solve");
  }

  @Test
  void aResultCanReplaceTheGuessThatItStartedFrom() {
    solve(PLATE).ends(Exit.OK);
    solve(PLATE + "equation.guess.file = \"u.npy\"").ends(Exit.OK);
    solve(PLATE + "equation.fixed.file = \"u.npy\"").ends(Exit.BAD_INPUT, "an input");
  }

  @Test
  void initWritesAProblemThatChecksAndSolvesAndReplacesNoFile() {
    Path problem = folder.resolve("new.toml");
    sor("init", problem).ends(Exit.OK);
    sor("check", problem).ends(Exit.OK, "20,000 cells", "heater", "600 cells", "Memory");
    sor("solve", problem).ends(Exit.OK, "Converged", "heater", "imbalance", "corner");
    sor("init", problem).ends(Exit.BAD_INPUT, "exists already");
  }

  @Test
  void checkWarnsOfAProblemThatNothingAnchors() {
    String heated = "grid.cells = [3, 3]\nequation.f = 1\n";
    sor("check", file("a.toml", heated)).ends(Exit.OK, "sources that balance");
    Run held = sor("check", file("b.toml", heated + "boundary.x_min.value = 0")).ends(Exit.OK);
    assertFalse(held.out().contains("sources that balance"));
  }

  @Test
  void checkSizesAGridThatThisMachineCannotSolve() {
    Path problem = file("big.toml", "grid.cells = [4000, 4000, 8000]");
    sor("check", problem).ends(Exit.OK, "128,000,000,000 cells", "too small");
    Run run = sor("check", problem, "--json");
    assertTrue(run.number("memory.sor") > 8 * run.number("total_cells"));
  }
}
