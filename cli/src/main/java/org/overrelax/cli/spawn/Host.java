package org.overrelax.cli.spawn;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.FileFault;

/**
 * An entry of an MPI-style host file.
 *
 * @param name as ssh takes it, perhaps with a user
 * @param slots the threads to run there, if not one for each processor
 */
public record Host(String name, OptionalInt slots) {
  private static final Pattern LINE =
      Pattern.compile(
          "(?<name>(?:\\w[\\w.-]*@)?\\w[\\w.-]*)(?:(?::|\\s+slots\\s*=\\s*)(?<slots>[1-9]\\d{0,3}))?"
              + "(?:\\s+max[-_]slots\\s*=\\s*\\d+)?");

  /** Reads Open MPI's {@code host slots=8} and MPICH's {@code host:8}. Repeats add their slots. */
  public static List<Host> readAll(Path file) {
    var hosts = new LinkedHashMap<String, Host>();
    int number = 0;
    for (String line : Splitter.on('\n').split(text(file))) {
      number++;
      String entry = line.replaceFirst("#.*", "").strip();
      var parts = LINE.matcher(entry);
      if (parts.matches()) {
        String slots = parts.group("slots");
        var host =
            new Host(
                parts.group("name"),
                slots == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(slots)));
        hosts.merge(host.name, host, Host::plus);
      } else if (!entry.isEmpty()) {
        throw new BadInputException(
            "%s:%d: cannot read '%s'; write 'HOST', 'HOST slots=N' or 'HOST:N'"
                .formatted(file, number, entry));
      }
    }
    if (hosts.isEmpty()) {
      throw new BadInputException(file + " names no host; write one on each line");
    }
    return List.copyOf(hosts.values());
  }

  private Host plus(Host again) {
    return new Host(name, OptionalInt.of(slots.orElse(1) + again.slots.orElse(1)));
  }

  private static String text(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8).replace("\uFEFF", "");
    } catch (IOException e) {
      throw FileFault.reading(file, e);
    }
  }
}
