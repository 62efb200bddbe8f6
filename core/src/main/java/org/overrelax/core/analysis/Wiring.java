package org.overrelax.core.analysis;

import java.util.Arrays;
import org.overrelax.core.problem.BadInputException;
import org.overrelax.core.problem.Box;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Field;
import org.overrelax.core.problem.Problem;
import org.overrelax.core.problem.Region;
import org.overrelax.core.problem.Side;
import org.overrelax.core.problem.Words;

/** What each cell is wired to: a conductor, by its region's number; the ground; or nothing. */
record Wiring(Problem problem) implements Field {
  static final double FREE = 0;
  private static final double GROUND = -1;

  /**
   * Its first read throws {@link BadInputException} at a short circuit, whose capacitance would be
   * infinite, or if a lone conductor has no ground.
   */
  static Field checked(Problem problem) {
    return Field.lazy(() -> new Wiring(problem).check());
  }

  @Override
  public void read(Box box, double[] into) {
    problem.membership().read(box, into);
    double[] fixed = problem.fixed().values(box);
    for (int i = 0; i < fixed.length; i++) {
      into[i] =
          Double.isNaN(fixed[i])
              ? FREE
              : into[i] > 0 && region(into[i]).conductor() ? into[i] : GROUND;
    }
  }

  private Wiring check() {
    Box all = problem.grid().box();
    boolean grounded = problem.regions().stream().filter(Region::conductor).count() > 1;
    for (Box tile : all.tiles(256, 64, 16)) {
      Box overlapping =
          new Box(tile.x(), tile.y(), tile.z(), tile.nx() + 1, tile.ny() + 1, tile.nz() + 1)
              .meet(all);
      double[] owners = values(overlapping);
      requireGaps(overlapping, owners);
      grounded = grounded || Arrays.stream(owners).anyMatch(owner -> owner == GROUND);
    }
    for (Face face : Face.values()) {
      Side side = problem.side(face);
      requireGap(face, side);
      grounded |= side.anchors();
    }
    if (!grounded) {
      throw new BadInputException(
          "one conductor has no capacitance without a ground; add a second, or give a side a value");
    }
    return this;
  }

  private void requireGaps(Box box, double[] owners) {
    for (int axis = 0; axis < 3; axis++) {
      int stride = (int) box.stride(axis);
      for (int i = 0; i + stride < owners.length; i++) {
        if (owners[i] != owners[i + stride] && box.cell(i)[axis] + 1 < box.end(axis)) {
          requireApart(owners[i], owners[i + stride]);
        }
      }
    }
  }

  private void requireGap(Face face, Side side) {
    if (side instanceof Side.Periodic) {
      double[] here = values(face.cells(problem.grid()));
      double[] opposite = values(Face.of(face.axis(), !face.upper()).cells(problem.grid()));
      for (int i = 0; i < here.length; i++) {
        requireApart(here[i], opposite[i]);
      }
    } else if (side instanceof Side.Value) {
      for (double owner : values(face.cells(problem.grid()))) {
        if (owner > FREE) {
          throw new BadInputException(
              "%s touches %s, which grounds it; leave a gap, or insulate that side"
                  .formatted(name(owner), face.key()));
        }
      }
    }
  }

  private void requireApart(double one, double other) {
    if (one != other && one != FREE && other != FREE) {
      throw new BadInputException(
          "%s touches %s; leave a gap of a cell or more, or make them one region"
              .formatted(name(one), name(other)));
    }
  }

  private String name(double owner) {
    return owner == GROUND ? "a fixed cell" : Words.quote(region(owner).name());
  }

  private Region region(double number) {
    return problem.regions().get((int) number - 1);
  }
}
