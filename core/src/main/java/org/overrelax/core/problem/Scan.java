package org.overrelax.core.problem;

/** Streams a field through a buffer small enough to stay in the cache. */
public final class Scan {
  /** The most cells that a visitor is given at once. */
  public static final int PIECE = 1 << 15;

  private Scan() {}

  /** Takes the values of a field piece by piece. */
  @FunctionalInterface
  public interface Visitor<E extends Exception> {
    /** The piece's {@code count} values lie at the start of {@code values}, free to be changed. */
    void visit(Box piece, double[] values, int count) throws E;
  }

  /** Visits every cell of a box once, in array order. */
  public static <E extends Exception> void over(Field field, Box box, Visitor<E> visitor) throws E {
    double[] values = new double[(int) Math.min(PIECE, box.cellCount())];
    for (Box piece : box.pieces(PIECE)) {
      field.read(piece, values);
      visitor.visit(piece, values, (int) piece.cellCount());
    }
  }

  /** How many cells hold each whole number, of a field that holds only 0 to {@code bins - 1}. */
  public static long[] histogram(Field field, Box box, int bins) {
    long[] cells = new long[bins];
    over(
        field,
        box,
        (_, values, count) -> {
          for (int i = 0; i < count; i++) {
            cells[(int) values[i]]++;
          }
        });
    return cells;
  }
}
