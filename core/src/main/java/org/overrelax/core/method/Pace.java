package org.overrelax.core.method;

/**
 * How fast SOR is converging, and the ω that follows. Young's relation gives the gap, 1 less the
 * square of the Jacobi radius, from the rate seen at any ω below the best, and the best ω from that
 * gap. This is Hageman and Young's adaptive procedure, which approaches the best ω from below.
 *
 * <p>Waits are in lifetimes of 1 / (2 - ω) sweeps. One lifetime shrinks by e all the errors for
 * which ω is large enough.
 */
final class Pace {
  /** A larger ω swells the residual for this long, which would pass for slow convergence. */
  private static final double SETTLING = 2;

  /** ω stays while the error falls at this share of the best rate that ω allows. */
  private static final double CONTENT = 0.75;

  /** The most by which one change divides 2 - ω, which limits the harm of a misleading rate. */
  private static final double BOLDEST = 10;

  /** An ω above the best costs far less than one below it, so 2 - ω is aimed low. */
  private static final double AIM = 0.95;

  private static final int OMEGA = 0;
  private static final int CHANGED_AT = 1;
  private static final int RATE = 2;

  // Past checks, each an iteration and a norm. Rates are measured from the oldest.
  private static final int OLDER = 3;
  private static final int NEWER = 5;
  private static final int LAST = 7;

  /** The last check's iteration and largest step. */
  private static final int LAST_STEP = 9;

  /** All that a checkpoint must hold. */
  final double[] state = new double[11];

  private final boolean adaptive;

  Pace(double omega, boolean adaptive) {
    this.adaptive = adaptive;
    state[OMEGA] = omega;
  }

  double omega() {
    return state[OMEGA];
  }

  double lifetime() {
    return 1 / (2 - omega());
  }

  /** The factor by which a sweep shrinks the error. No ω does better than |ω - 1|. */
  double rate() {
    return Math.max(state[RATE], Math.abs(omega() - 1));
  }

  /** Young's relation, for an error that shrinks at a rate under this ω. */
  double gap(double rate) {
    double omega = omega();
    double fastest = Math.abs(omega - 1);
    double slower = Math.max(rate, Math.max(fastest, 0x1p-20));
    return (1 - slower) * (slower - fastest * fastest) / (omega * omega * slower);
  }

  /** Takes the sum of r² / diagonal, in which a floating conductor weighs as much as it should. */
  void observe(int iteration, double squares) {
    double norm = envelope(LAST, iteration, squares, 2);
    if (state[OLDER] - state[CHANGED_AT] < SETTLING * lifetime()) {
      mark(OLDER, iteration, norm);
      mark(NEWER, iteration, norm);
      return;
    }
    double window = iteration - state[OLDER];
    double rate = StrictMath.pow(norm / state[OLDER + 1], 0.5 / window);
    if (iteration - state[NEWER] >= Math.max(lifetime(), age(iteration) / 6)) {
      System.arraycopy(state, NEWER, state, OLDER, 2);
      mark(NEWER, iteration, norm);
    }
    if (rate < 1 && window >= lifetime()) {
      state[RATE] = rate;
      if (adaptive && rate > StrictMath.pow(omega() - 1, CONTENT)) {
        raise(iteration);
      }
    }
  }

  /** The largest step as it would be without the swing. Call it before ω can change. */
  double steadied(int iteration, double step) {
    return envelope(LAST_STEP, iteration, step, 1);
  }

  /**
   * Above the best ω the error swings, and at the top of a swing the residual dips to nothing. So
   * no power of it is taken to have fallen faster than ω allows.
   */
  private double envelope(int which, int iteration, double value, int power) {
    double fastest = StrictMath.pow(Math.abs(omega() - 1), power * (iteration - state[which]));
    mark(which, iteration, Math.max(value, fastest * state[which + 1]));
    return state[which + 1];
  }

  private void mark(int which, int iteration, double norm) {
    state[which] = iteration;
    state[which + 1] = norm;
  }

  private double age(int iteration) {
    return iteration - state[CHANGED_AT];
  }

  private void raise(int iteration) {
    double best = 2 / (1 + AIM * Math.sqrt(gap(state[RATE])));
    state[OMEGA] = Math.min(best, 2 - (2 - omega()) / BOLDEST);
    state[CHANGED_AT] = iteration;
    state[RATE] = 0;
  }

  /** The sweeps until another check could teach something. */
  int sweepsToLearn(int iteration) {
    return (int) Math.ceil(Math.max(lifetime(), age(iteration) / 4));
  }

  double sweepsToShrink(double factor) {
    return StrictMath.log(factor) / -StrictMath.log(rate());
  }
}
