package org.overrelax.core.method;

import java.util.OptionalDouble;

/**
 * How fast SOR is converging, and the ω that follows. Young's relation gives the Jacobi radius from
 * the rate seen at any ω below the best, and the best ω from that radius (Hageman and Young's
 * adaptive procedure).
 */
final class Pace {
  static final int D = Integer.getInteger("D", 8);
  static final double F = Double.parseDouble(System.getProperty("F", "0.75"));
  static final double P = Double.parseDouble(System.getProperty("P", "1"));
  private static final int OMEGA = 0;
  private static final int CHANGED_AT = 1;
  private static final int SEEN_AT = 2;
  private static final int NORM = 3;
  private static final int RATE = 4;

  /** All that a checkpoint must hold. */
  final double[] state = new double[5];

  private final boolean adaptive;

  Pace(OptionalDouble omega) {
    adaptive = omega.isEmpty();
    state[OMEGA] = omega.orElse(1);
    state[RATE] = 1;
  }

  double omega() {
    return state[OMEGA];
  }

  /** Takes the sum of r² / diagonal, in which a floating conductor weighs as much as it should. */
  void observe(int iteration, double norm) {
    if (iteration > 0) {
      state[RATE] = StrictMath.pow(norm / state[NORM], 0.5 / (iteration - state[SEEN_AT]));
    }
    state[SEEN_AT] = iteration;
    state[NORM] = norm;
  }

  /** The factor by which a sweep shrinks the error. No ω does better than |ω - 1|. */
  private double rate() {
    return state[RATE] < 1 ? Math.max(state[RATE], Math.abs(omega() - 1)) : 1 - 0x1p-40;
  }

  /** The sum of all changes to come, for a scaled residual of 1. */
  double errorPerResidual() {
    return omega() / (1 - rate());
  }

  double sweepsToShrink(double factor) {
    return StrictMath.log(factor) / -StrictMath.log(rate());
  }

  void adapt(int iteration) {
    double omega = omega();
    double rate = state[RATE];
    boolean settled = (iteration - state[CHANGED_AT]) * (2 - omega) >= P;
    if (adaptive && settled && rate < 1 && rate > StrictMath.pow(omega - 1, F)) {
      double radius = (rate + omega - 1) / (omega * Math.sqrt(rate));
      state[OMEGA] = 2 / (1 + Math.sqrt(1 - radius * radius));
      state[CHANGED_AT] = iteration;
    }
  }
}
