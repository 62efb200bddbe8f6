package org.overrelax.core.problem;

import com.google.common.base.Strings;
import java.nio.file.Path;

/** The user's home folder, which a file's name may start from. */
public final class Home {
  private Home() {}

  /** A name with any leading {@code ~/} resolved as a shell would: by $HOME before the account. */
  public static Path expand(String name) {
    if (!name.startsWith("~/")) {
      return Path.of(name);
    }
    String home = System.getenv("HOME");
    return Path.of(
        Strings.isNullOrEmpty(home) ? System.getProperty("user.home") : home, name.substring(2));
  }
}
