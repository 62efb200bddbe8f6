package org.overrelax.core.method;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Values;

/** A method's vectors as the records of a checkpoint: for each plane, the cells of each in turn. */
final class StatePlanes implements PlaneSource {
  private final Level level;
  private final List<Values> state;
  private final double[] elements;
  private final double[] cells;

  StatePlanes(Level level, List<Values> state) {
    this.level = level;
    this.state = state;
    elements = new double[level.shape.elements()];
    cells = new double[level.shape.cellsPerPlane()];
  }

  @Override
  public void read(int plane, MemorySegment into) {
    for (int i = 0; i < state.size(); i++) {
      Native.read(state.get(i).at(plane), elements, elements.length);
      level.shape.toCells(elements, cells);
      MemorySegment.copy(cells, 0, into, Job.DOUBLE, 8L * i * cells.length, cells.length);
    }
  }

  /** Overwrites the part's own planes. */
  void fillFrom(PlaneSource records) {
    var record = MemorySegment.ofArray(new double[state.size() * cells.length]);
    for (int plane = level.window.from(); plane < level.window.to(); plane++) {
      records.read(plane, record);
      for (int i = 0; i < state.size(); i++) {
        MemorySegment.copy(record, Job.DOUBLE, 8L * i * cells.length, cells, 0, cells.length);
        level.shape.toElements(cells, elements);
        Native.write(elements, elements.length, state.get(i).at(plane));
      }
    }
    state.forEach(Values::changed);
  }
}
