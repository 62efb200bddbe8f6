package org.overrelax.core.level;

import static org.overrelax.core.kernel.Stencil.BLOCK;

/**
 * A grid as the solver sees it: planes of rows of cells.
 *
 * <p>A plane stores its cells as two halves, like the colours of a chessboard, so that a half-sweep
 * reads and writes with unit stride. Each half of a row is padded to whole blocks. A cell's place
 * in this order is its element.
 *
 * @param wraps bit d is set if direction d (along, across, cut) is periodic
 */
public record Shape(int width, int rows, int planes, int wraps) {
  public int size(int direction) {
    return direction == 0 ? width : direction == 1 ? rows : planes;
  }

  /** One cell joined to itself carries nothing, so it does not count as periodic. */
  public boolean isPeriodic(int direction) {
    return (wraps >> direction & 1) != 0 && size(direction) > 1;
  }

  /** Whether the wrap puts two cells of one colour side by side. */
  public boolean hasSeam(int direction) {
    return isPeriodic(direction) && size(direction) % 2 == 1;
  }

  /** Red and black, and then red and black again for any seams. */
  public int phases() {
    return hasSeam(0) || hasSeam(1) || hasSeam(2) ? 4 : 2;
  }

  /**
   * When a sweep reaches a cell. Where two seams cross, the cell goes with the rest of the grid,
   * since all its neighbours are on one seam.
   */
  public int phase(int x, int row, int plane) {
    boolean late = isOnSeam(0, x) ^ isOnSeam(1, row) ^ isOnSeam(2, plane);
    return (x + row + plane & 1) + (late ? 2 : 0);
  }

  public boolean isOnSeam(int direction, int index) {
    return index == size(direction) - 1 && hasSeam(direction);
  }

  public int cellsPerPlane() {
    return width * rows;
  }

  public long cells() {
    return (long) cellsPerPlane() * planes;
  }

  /** The elements in half a row. */
  public int halfRow() {
    return (width + 2 * BLOCK - 1) / (2 * BLOCK) * BLOCK;
  }

  public int halfPlane() {
    return halfRow() * rows;
  }

  /** The elements of a plane's cells. Its extra nodes, if any, follow them. */
  public int elements() {
    return 2 * halfPlane();
  }

  public int blocks() {
    return elements() / BLOCK;
  }

  /** Where a row's even (parity 0) or odd cells start. */
  public int start(int parity, int row) {
    return ((parity + row & 1) * rows + row) * halfRow();
  }

  public int element(int x, int row) {
    return start(x, row) + (x >> 1);
  }

  public int row(int element) {
    return element / halfRow() % rows;
  }

  public int x(int element) {
    return element % halfRow() * 2 + (element / halfPlane() + row(element) & 1);
  }

  /** Reorders a plane from rows of cells to elements, leaving the padding alone. */
  public void toElements(double[] cells, double[] elements) {
    for (int row = 0; row < rows; row++) {
      copy(cells, row * width, 2, elements, start(0, row), 1, (width + 1) / 2);
      copy(cells, row * width + 1, 2, elements, start(1, row), 1, width / 2);
    }
  }

  public void toCells(double[] elements, double[] cells) {
    for (int row = 0; row < rows; row++) {
      copy(elements, start(0, row), 1, cells, row * width, 2, (width + 1) / 2);
      copy(elements, start(1, row), 1, cells, row * width + 1, 2, width / 2);
    }
  }

  private static void copy(
      double[] from, int first, int fromStride, double[] to, int at, int toStride, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i * toStride] = from[first + i * fromStride];
    }
  }
}
