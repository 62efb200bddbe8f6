package org.overrelax.cli;

/** An axis, as an option names it. */
enum Direction {
  X,
  Y,
  Z;

  int axis() {
    return "XYZ".indexOf(name());
  }
}
