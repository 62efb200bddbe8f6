package org.overrelax.core.solve;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Link;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.job.Job;
import org.overrelax.core.job.Method;
import org.overrelax.core.job.Monitor;
import org.overrelax.core.job.Options;
import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.level.Shape;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Problem;

/** Indices past 2³¹ and 2³², tried on the far end of grids that no test could hold. */
class HugeGridTest {
  private static final int WIDTH = 200;
  private static final int PLANES = 120_000;
  private static final int OWN = 6;
  private static final Options SWEEPS =
      Options.of(Method.SOR).withOmega(1.5).withMaxIterations(3).withTolerance(0).withOverlap(2);

  /** The last of two parts. The first never sends anything. */
  private record LastSlab(Slabs slabs, int self, Link link) implements Exchange {
    @Override
    public Round start(Map<Integer, MemorySegment> outgoing, Set<Integer> senders, Tally tally) {
      return () -> new Arrivals(Map.of(), tally);
    }
  }

  /** Sources that depend on the distance from the far end, and are made as they are read. */
  private static Draft column(int planes, Draft.Rule f) {
    var draft = new Draft(WIDTH, WIDTH, planes);
    draft.f =
        (box, into) -> {
          for (int i = 0; i < box.cellCount(); i++) {
            int row = i / box.nx();
            int z = box.z() + row / box.ny();
            into[i] = f.at(box.x() + i % box.nx(), box.y() + row % box.ny(), planes - 1 - z);
          }
        };
    return draft;
  }

  private static double[] lastSlab(Problem problem) {
    Job job = Job.of(problem, SWEEPS);
    var slabs = new Slabs(List.of(0, job.planes() - OWN, job.planes()));
    var exchange = new LastSlab(slabs, 1, Link.FREE);
    try (Part part =
        Solver.solve(job, exchange, 2, job.inputs(problem), Optional.empty(), Monitor.NONE)) {
      return part.solution().toArray(Job.DOUBLE);
    }
  }

  @Test
  void theLastSlabIsRelaxedLikeThatOfASmallGrid() {
    Draft.Rule f = (x, y, depth) -> 1 + x + 2 * y + 3 * depth;
    double[] far = lastSlab(column(PLANES, f).grounded().problem());
    assertArrayEquals(lastSlab(column(WIDTH, f).grounded().problem()), far);
    assertTrue(far[far.length - 1] > 0);
  }

  @Test
  void aRegionAtTheFarEndIsNamedByItsCell() {
    Draft.Rule pocket = (x, y, depth) -> x == 7 && y == 9 && depth == 1 ? 1 : 0;
    Draft draft = column(PLANES, pocket);
    draft.k = List.of(draft.f);
    Problem problem = draft.problem();
    String message = assertThrows(BadInputException.class, () -> lastSlab(problem)).getMessage();
    assertTrue(message.contains(Job.of(problem, SWEEPS).describeCell(7, 9, PLANES - 2)), message);
  }

  @Test
  void theLastCellOfASolutionIsFound() {
    Job job = Job.of(new Draft(WIDTH, WIDTH, PLANES).problem(), SWEEPS);
    long bytes = 8L * WIDTH * WIDTH * PLANES;
    try (var memory = new Memory()) {
      long last = memory.allocate(8);
      Native.set(last, 42);
      double[] found = new double[1];
      job.solution(Native.view(last + 8 - bytes, bytes))
          .read(new Box(WIDTH - 1, WIDTH - 1, PLANES - 1, 1, 1, 1), found);
      assertEquals(42, found[0]);
    }
    assertTrue(job.bytesNeeded(PLANES) > 2 * bytes);
  }

  @Test
  void theLargestPlaneHasRoomForEveryCellAndALargerIsRefused() {
    var shape = new Shape(5000, 5000, 5000, 0);
    assertEquals(125_000_000_000L, shape.cells());
    int last = shape.element(4998, 4999);
    assertEquals(List.of(4998, 4999), List.of(shape.x(last), shape.row(last)));
    assertTrue(last < shape.elements());
    assertEquals(5000, Job.of(new Draft(5000, 5000, 5000).problem(), SWEEPS).planes());
    Problem wider = new Draft(6000, 6000, 6000).problem();
    assertThrows(BadInputException.class, () -> Job.of(wider, SWEEPS));
  }
}
