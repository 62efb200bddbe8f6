package org.overrelax.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test that runs real processes in a folder of its own. */
public abstract class ProcessFixture {
  protected static final List<String> SOR = Processes.sor();

  /** The checkout: tests run in their module's folder. */
  protected static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  protected Path folder;
  protected Processes processes;

  @BeforeEach
  void openProcesses(@TempDir Path temporary) {
    folder = temporary;
    processes = new Processes(folder);
  }

  @AfterEach
  void closeProcesses() {
    processes.close();
  }

  /** A problem with rough k, a source and a periodic axis, in 2-D or 3-D. */
  protected Path problem(Integer... cells) throws IOException {
    return Files.writeString(
        Files.createTempFile(folder, "problem", ".toml"),
        """
        [grid]
        cells = %s
        [equation]
        k = "exp(2 * sin(0.7 * x) * cos(0.4 * y))"
        f = "sin(0.2 * x) + 0.1"
        [boundary]
        y = "periodic"
        x_min = { value = 1 }
        x_max = { transfer = 2, ambient = 0 }
        """
            .formatted(List.of(cells)));
  }

  /** The hash of a solution by {@code sor solve} alone. */
  protected String referenceHash(Path problem, Object... options) throws IOException {
    return processes.run(SOR, "solve", problem, "--json", List.of(options)).hash();
  }
}
