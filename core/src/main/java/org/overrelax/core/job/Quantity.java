package org.overrelax.core.job;

import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Problem;

/** Each number that a problem gives for a cell. */
public enum Quantity {
  KX,
  KY,
  KZ,
  C,
  F,
  FIXED,
  MEMBERSHIP,
  GUESS;

  public static Quantity k(int axis) {
    return values()[axis];
  }

  @SuppressWarnings("EnumOrdinal") // The order is part of the job's format.
  int index() {
    return ordinal();
  }

  Field of(Problem problem) {
    return switch (this) {
      case KX -> problem.k().getFirst();
      case KY -> problem.k().get(Math.min(1, problem.k().size() - 1));
      case KZ -> problem.k().getLast();
      case C -> problem.c();
      case F -> problem.f();
      case FIXED -> problem.fixed();
      case MEMBERSHIP -> problem.membership();
      case GUESS -> problem.guess().orElse(new Field.Constant(Double.NaN));
    };
  }
}
