package org.overrelax.core.formula;

/** One step of a formula. Its operands are earlier steps, by their places in the list. */
sealed interface Step {
  /** A bit for each variable that the result depends on. */
  int variables();

  record Literal(double value) implements Step {
    @Override
    public int variables() {
      return 0;
    }
  }

  record Variable(int index) implements Step {
    @Override
    public int variables() {
      return 1 << index;
    }
  }

  record Call(Operation operation, int a, int b, int c, int variables) implements Step {}
}
