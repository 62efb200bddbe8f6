package org.overrelax.deploy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overrelax.rig.Fleet;
import org.overrelax.rig.Installed;
import org.overrelax.rig.Mpirun;
import org.overrelax.rig.ProcessFixture;
import org.overrelax.rig.Processes;
import org.overrelax.rig.Processes.Running;

/** The archive, unpacked away from the checkout. */
class ArchiveIT extends ProcessFixture {
  private static Path home;
  private static Path sor;

  @BeforeAll
  static void unpack(@TempDir Path place) throws IOException {
    home = Files.createDirectories(place.resolve("opt/overrelax"));
    sor = home.resolve("bin/sor");
    try (var processes = new Processes(place)) {
      String archive = processes.run(ROOT.resolve("scripts/package"), "--no-build").out().strip();
      processes.run("tar", "-xf", archive, "-C", home, "--strip-components=1");
    }
  }

  @Test
  void findsFilesUnderHomeWhateverTheLocale() throws IOException {
    // The shell spells the name, as this JVM's own locale may not be able to.
    String script =
        "name=$'h\\303\\251.toml'; \"$0\" init \"~/$name\" && test -s \"$name\" && rm \"$name\"";
    for (String locale : List.of("LANG=C", "LANG=xx_XX.UTF-8", "LANG=C.UTF-8 LC_TIME=xx_XX")) {
      processes
          .run(
              "env",
              "-i",
              "HOME=" + folder,
              List.of(locale.split(" ", -1)),
              "bash",
              "-c",
              script,
              sor)
          .expect(0);
    }
  }

  @Test
  void failsIfItsReportIsLost() throws IOException {
    Running run = processes.start("sh", "-c", "\"$0\" check \"$1\" >/dev/full", sor, problem(4, 4));
    assertTrue(run.expect(1).err().contains("standard output"), run::toString);
  }

  @Test
  void runsAFleetWithNoJavaOnThePath() throws IOException {
    Path problem = problem(40, 50);
    String expected = referenceHash(problem);
    Path tools = Files.createDirectory(folder.resolve("tools"));
    for (String tool : List.of("bash", "readlink")) {
      Files.createSymbolicLink(tools.resolve(tool), Installed.program(tool, "coreutils"));
    }
    Files.createSymbolicLink(tools.resolve("sor"), sor);
    processes.export("PATH", tools);
    processes.export("JAVA_HOME", "/absent");
    Fleet fleet = Fleet.start(processes, List.of(tools.resolve("sor")), folder);
    fleet.solver();
    fleet.cluster(Mpirun.MPICH.ranks(2));
    assertEquals(expected, fleet.submit(problem, 2, "--out", "u.png").expect(0).hash());
    assertTrue(Files.size(folder.resolve("u.png")) > 0);
  }

  /** The set-up of a long rod fills the heap with most of a gigabyte. */
  @Test
  void aSolverGivesItsMemoryBackAfterAJob() throws IOException {
    Path rod =
        Files.writeString(
            folder.resolve("rod.toml"),
            """
            grid.cells = [5, 7, 100000]
            equation = { k = "2 + sin(x + y + z)", f = 1 }
            boundary.x_min.value = 0
            """);
    Fleet fleet = Fleet.start(processes, List.of(sor), folder);
    Running solver = fleet.solver();
    fleet.submit(rod, 1).expect(0);
    Path status = Path.of("/proc", "" + solver.process().pid(), "status");
    String figures = Files.readString(status);
    assertTrue(kilobytes(figures, "VmRSS") < 0.55 * kilobytes(figures, "VmHWM"), figures);
  }

  private static long kilobytes(String status, String name) {
    var figure = Pattern.compile(name + ":\\s+(\\d+)").matcher(status);
    assertTrue(figure.find());
    return Long.parseLong(figure.group(1));
  }

  @Test
  void startsQuietlyFromItsClassArchive() throws IOException {
    Running help = processes.run(sor, "--help");
    assertEquals("", help.err());
    processes.export("SOR_JAVA_OPTIONS", "-Xlog:class+load");
    String loaded = processes.run(sor, "--version").out();
    assertTrue(loaded.contains("org.overrelax.cli.Sor source: shared objects file"));
  }

  @Test
  void itsRuntimeHasEveryModuleThatOurCodeUses() throws IOException {
    Path jdeps = Path.of(System.getProperty("java.home"), "bin/jdeps");
    List<Path> jars;
    try (var files = Files.list(home.resolve("lib"))) {
      jars = files.filter(f -> f.toString().matches(".*/overrelax[^/]*\\.jar")).toList();
    }
    String used =
        processes.run(jdeps, "--list-deps", "--ignore-missing-deps", "--no-recursive", jars).out();
    String present = processes.run(home.resolve("runtime/bin/java"), "--list-modules").out();
    assertTrue(used.contains("java.desktop"), used);
    used.lines().forEach(module -> assertTrue(present.contains(module.strip() + "@"), module));
  }

  @Test
  void completesCommandsInBash() throws IOException {
    String script =
        "source \"$0\"; COMP_LINE='sor spa' COMP_WORDS=(sor spa) COMP_CWORD=1; _complete_sor;"
            + " echo \"${COMPREPLY[@]}\"";
    Path completion = home.resolve("share/bash-completion/completions/sor");
    assertEquals("spawn\n", processes.run("bash", "-c", script, completion).out());
  }

  @Test
  void systemdAcceptsTheUnits() throws IOException {
    Path analyze = Installed.program("systemd-analyze", "systemd");
    for (String name : List.of("overrelax-coordinator.service", "overrelax-solver.service")) {
      String unit = Files.readString(home.resolve("deploy/systemd").resolve(name));
      Files.writeString(folder.resolve(name), unit.replace("/opt/overrelax", home.toString()));
      String remarks = processes.run(analyze, "verify", "./" + name).toString();
      assertEquals(List.of(), remarks.lines().filter(line -> line.contains("overrelax")).toList());
    }
  }
}
