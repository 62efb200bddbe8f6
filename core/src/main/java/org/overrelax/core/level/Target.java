package org.overrelax.core.level;

/**
 * A link's far end, packed in an int: its node, the link's direction, and the step to its plane.
 */
final class Target {
  private Target() {}

  static int of(int node, int direction, int step) {
    return node << 4 | direction << 2 | step + 1;
  }

  static int node(int target) {
    return target >> 4;
  }

  static int direction(int target) {
    return target >> 2 & 3;
  }

  static int step(int target) {
    return (target & 3) - 1;
  }
}
