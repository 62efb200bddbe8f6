package org.overrelax.core.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Options;
import org.overrelax.core.local.LocalEngine;
import org.overrelax.core.problem.Axis;
import org.overrelax.core.problem.Face;
import org.overrelax.core.toml.Desk;

class ModelTest extends Desk {
  @Test
  void theExampleCompilesAndPrintsTheWallsHeatLoss() throws Exception {
    String[] arguments = {
      "-proc:none", "-d", folder.toString(), "../examples/java/LayeredWall.java"
    };
    assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments));
    var printed = new ByteArrayOutputStream();
    PrintStream terminal = System.out;
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
      loader
          .loadClass("LayeredWall")
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[0]);
    } finally {
      System.setOut(terminal);
    }
    // 30 K over 1/8 + 0.2/0.8 + 0.1/0.04 + 1/8 m²K/W
    assertEquals("%.3f W/m%n".formatted(10.0), printed.toString(StandardCharsets.UTF_8));
  }

  @Test
  void aTimeLoopCanRefillItsArrays() {
    double[] f = {8, 8, 8, 8, 8, 8};
    Model model = Model.uniform(1, 3, 2).c(2).f(f).periodic(Face.Y_MIN);
    for (double wanted : new double[] {4, 2, 1}) {
      Answer answer = model.solve();
      assertEquals(wanted, answer.at(2, 1), 1e-9);
      System.arraycopy(answer.u(), 0, f, 0, f.length);
      model.guess(answer.u());
    }
  }

  @Test
  void arraysRunAlongXFirst() {
    Answer answer =
        Model.uniform(0.5, 2, 1, 2)
            .anisotropic(new double[] {0}, new double[] {1}, new double[] {1, 2, 1, 2})
            .flux(Face.Z_MIN, 4)
            .value(Face.Z_MAX, 10, 20)
            .solve();
    assertArrayEquals(new double[] {13, 21.5, 11, 20.5}, answer.u(), 1e-7);
    assertEquals(-2, answer.flux(Face.Z_MAX), 1e-7);
    assertThrows(IndexOutOfBoundsException.class, () -> answer.at(2, 0, 0));
  }

  @Test
  void saysWhenItStoppedShort() {
    Model model = Model.uniform(1, 40, 40).f(1).value(Face.X_MIN, 0);
    assertFalse(
        model.solve(Options.of(Method.SOR).withMaxIterations(3), new LocalEngine(1)).converged());
  }

  @Test
  void refusesBadValues() {
    assertRefused(() -> Model.uniform(1, 3, 2).k(1, 2), "2 values for 6 cells");
    assertRefused(() -> Model.uniform(1, 2, 1).k(1, -2).solve(), "x=1, y=0");
    assertRefused(() -> Axis.uniform(0, -1, 1), "at least one cell");
    assertRefused(() -> Axis.uniform(Double.NaN, 2, 1), "finite origin");
    assertRefused(() -> Model.uniform(1, 5), "2 or 3 axes");
    assertRefused(() -> Model.uniform(1, 2, 2).value(Face.Z_MIN, 1).solve(), "no side z_min");
  }
}
