package org.overrelax.core.job;

/**
 * Where a solver finds a quantity.
 *
 * @param array its place in each plane's input record, or -1 if it is the same everywhere
 * @param constant its value, if so
 */
public record Supply(int array, double constant) {
  public boolean varies() {
    return array >= 0;
  }
}
