package org.overrelax.core.job;

import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.overrelax.core.problem.BadInputException;

/**
 * How to solve a problem.
 *
 * @param omega the relaxation factor, if the method is not to choose it
 * @param tolerance the error allowed in u, as a share of its range; 0 runs every iteration allowed
 * @param maxIterations where to stop short; without it, a job runs while it makes progress
 * @param overlap the planes traded in a round, if the link is not to decide. It never changes bits
 * @param cutAxis the axis that slabs are cut along, if the problem's shape is not to decide
 */
public record Options(
    Method method,
    OptionalDouble omega,
    double tolerance,
    OptionalInt maxIterations,
    OptionalInt overlap,
    OptionalInt cutAxis,
    Aim aim) {
  public static final double DEFAULT_TOLERANCE = 1e-8;
  public static final Options DEFAULT = of(Method.MULTIGRID);

  public Options {
    if (!(omega.orElse(1) > 0 && omega.orElse(1) < 2)) {
      throw new BadInputException("omega is " + omega.orElse(1) + "; it must lie between 0 and 2");
    }
    if (!(tolerance >= 0 && tolerance < 1)) {
      throw new BadInputException("tolerance is " + tolerance + "; it must be from 0 to below 1");
    }
    if (maxIterations.orElse(0) < 0) {
      throw new BadInputException("max-iterations cannot be negative");
    }
    if (tolerance == 0 && maxIterations.isEmpty()) {
      throw new BadInputException("a tolerance of 0 never stops; give max-iterations too");
    }
    if (overlap.orElse(1) < 1) {
      throw new BadInputException("overlap must be at least 1 plane");
    }
  }

  public static Options of(Method method) {
    var none = OptionalInt.empty();
    return new Options(
        method, OptionalDouble.empty(), DEFAULT_TOLERANCE, none, none, none, Aim.FIELD);
  }

  public Options withOmega(double omega) {
    return new Options(
        method, OptionalDouble.of(omega), tolerance, maxIterations, overlap, cutAxis, aim);
  }

  public Options withTolerance(double tolerance) {
    return new Options(method, omega, tolerance, maxIterations, overlap, cutAxis, aim);
  }

  public Options withMaxIterations(int limit) {
    return new Options(method, omega, tolerance, OptionalInt.of(limit), overlap, cutAxis, aim);
  }

  public Options withOverlap(int planes) {
    return new Options(
        method, omega, tolerance, maxIterations, OptionalInt.of(planes), cutAxis, aim);
  }

  public Options withCutAxis(int axis) {
    return new Options(method, omega, tolerance, maxIterations, overlap, OptionalInt.of(axis), aim);
  }

  public Options withAim(Aim aim) {
    return new Options(method, omega, tolerance, maxIterations, overlap, cutAxis, aim);
  }
}
