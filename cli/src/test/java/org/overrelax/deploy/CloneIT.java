package org.overrelax.deploy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.overrelax.rig.Installed;
import org.overrelax.rig.ProcessFixture;
import org.overrelax.rig.Processes.Running;

/** {@code ./sor} in a fresh clone of the last commit. */
class CloneIT extends ProcessFixture {
  @Test
  void buildsOnceAndNeverRunsAFailedBuild() throws IOException {
    if (!Files.exists(ROOT.resolve(".git"))) {
      Installed.lacking("a git checkout");
    }
    Path clone = folder.resolve("a clone");
    processes.run("git", "clone", "--quiet", "--depth=1", ROOT.toUri(), clone);
    var solve =
        List.of(clone.resolve("sor"), "solve", clone.resolve("examples/nafems-t4.toml"), "--json");

    Running first = processes.start(solve);
    Running second = processes.start(solve);
    assertEquals(first.expect(0).hash(), second.expect(0).hash());
    String said = first.err() + second.err();
    assertEquals(1, said.lines().filter(line -> line.startsWith("Building")).count(), said);
    assertFalse(said.contains("WARNING"), said);
    assertEquals("", processes.run(solve).err());

    Files.writeString(clone.resolve("core/pom.xml"), "<broken");
    for (int attempt = 0; attempt < 2; attempt++) {
      Running broken = processes.start(solve).expect(1);
      assertEquals("", broken.out());
      assertTrue(broken.err().contains("core/pom.xml"), broken::toString);
    }
  }
}
