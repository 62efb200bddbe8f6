package org.overrelax.core.formula;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** All that a formula can do. StrictMath gives every machine the same bits. */
enum Operation {
  ADD("+", 2),
  SUBTRACT("-", 2),
  MULTIPLY("*", 2),
  DIVIDE("/", 2),
  POWER("^", 2),
  NEGATE("-", 1),
  LESS("<", 2),
  AT_MOST("<=", 2),
  GREATER(">", 2),
  AT_LEAST(">=", 2),
  EQUAL("==", 2),
  UNEQUAL("!=", 2),
  AND("&", 2),
  OR("|", 2),
  NOT("!", 1),
  IF(3),
  ABS(1),
  SIGN(1),
  FLOOR(1),
  CEIL(1),
  MIN(2),
  MAX(2),
  MOD(2),
  SQRT(1),
  HYPOT(2),
  EXP(1),
  LOG(1),
  LOG10(1),
  SIN(1),
  COS(1),
  TAN(1),
  ASIN(1),
  ACOS(1),
  ATAN(1),
  ATAN2(2),
  SINH(1),
  COSH(1),
  TANH(1);

  final String symbol;
  final int arity;

  Operation(String symbol, int arity) {
    this.symbol = symbol;
    this.arity = arity;
  }

  Operation(int arity) {
    this.symbol = name().toLowerCase(Locale.ROOT);
    this.arity = arity;
  }

  static Optional<Operation> function(String name) {
    return Arrays.stream(values()).filter(operation -> operation.symbol.equals(name)).findAny();
  }

  static String functionNames() {
    return Arrays.stream(values())
        .map(operation -> operation.symbol)
        .filter(symbol -> Character.isLetter(symbol.charAt(0)))
        .collect(Collectors.joining(", "));
  }

  /** Applies this to whole rows. The commonest operations have loops that the JIT vectorises. */
  void apply(double[] a, double[] b, double[] c, double[] out, int count) {
    switch (this) {
      case ADD -> {
        for (int i = 0; i < count; i++) {
          out[i] = a[i] + b[i];
        }
      }
      case SUBTRACT -> {
        for (int i = 0; i < count; i++) {
          out[i] = a[i] - b[i];
        }
      }
      case MULTIPLY -> {
        for (int i = 0; i < count; i++) {
          out[i] = a[i] * b[i];
        }
      }
      default -> {
        for (int i = 0; i < count; i++) {
          out[i] = apply(a[i], b[i], c[i]);
        }
      }
    }
  }

  /** Operands beyond the arity are ignored. */
  double apply(double a, double b, double c) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case POWER -> b == 2 ? a * a : StrictMath.pow(a, b);
      case NEGATE -> -a;
      case LESS -> truth(a < b);
      case AT_MOST -> truth(a <= b);
      case GREATER -> truth(a > b);
      case AT_LEAST -> truth(a >= b);
      case EQUAL -> truth(a == b);
      case UNEQUAL -> truth(a != b);
      case AND -> truth(a != 0 && b != 0);
      case OR -> truth(a != 0 || b != 0);
      case NOT -> truth(a == 0);
      case IF -> a != 0 ? b : c;
      default -> function(a, b);
    };
  }

  private double function(double a, double b) {
    return switch (this) {
      case ABS -> Math.abs(a);
      case SIGN -> Math.signum(a);
      case FLOOR -> Math.floor(a);
      case CEIL -> Math.ceil(a);
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case MOD -> a - b * Math.floor(a / b);
      case SQRT -> Math.sqrt(a);
      case HYPOT -> StrictMath.hypot(a, b);
      case EXP -> StrictMath.exp(a);
      case LOG -> StrictMath.log(a);
      case LOG10 -> StrictMath.log10(a);
      case SIN -> StrictMath.sin(a);
      case COS -> StrictMath.cos(a);
      case TAN -> StrictMath.tan(a);
      case ASIN -> StrictMath.asin(a);
      case ACOS -> StrictMath.acos(a);
      case ATAN -> StrictMath.atan(a);
      case ATAN2 -> StrictMath.atan2(a, b);
      case SINH -> StrictMath.sinh(a);
      case COSH -> StrictMath.cosh(a);
      case TANH -> StrictMath.tanh(a);
      default -> throw new AssertionError(this);
    };
  }

  private static double truth(boolean holds) {
    return holds ? 1 : 0;
  }
}
