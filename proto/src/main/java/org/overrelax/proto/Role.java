package org.overrelax.proto;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a token allows. */
public enum Role {
  /** To work on the slabs that are dealt to one. */
  SOLVER,
  /** To submit jobs, read results and steer the fleet. */
  OPERATOR;

  public static Optional<Role> of(String key) {
    return Arrays.stream(values()).filter(role -> role.key().equals(key)).findAny();
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String fileName() {
    return key() + ".token";
  }
}
