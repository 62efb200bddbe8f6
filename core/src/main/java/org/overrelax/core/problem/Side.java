package org.overrelax.core.problem;

/**
 * The condition on an outer face. Its fields are read over {@link Face#cells}, and give the values
 * on the face itself.
 */
public sealed interface Side {
  /** Whether it ties u to a given level. */
  default boolean anchors() {
    return this instanceof Value || this instanceof Transfer;
  }

  /** Nothing crosses. */
  record Insulated() implements Side {}

  /** Joined to the opposite face, which must be periodic too. */
  record Periodic() implements Side {}

  /** u is given. */
  record Value(Field value) implements Side {}

  /** The flow into the domain, per unit area, is given. */
  record Flux(Field flux) implements Side {}

  /** The flow into the domain, per unit area, is {@code transfer * (ambient - u)}. */
  record Transfer(Field transfer, Field ambient) implements Side {}
}
