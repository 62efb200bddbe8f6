package org.overrelax.core.problem;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The equation {@code -div(k grad u) + c u = f} on a grid.
 *
 * @param k one field for all axes, or one for each
 * @param fixed a cell's given value, or NaN where it is free
 * @param sides a face that is left out is insulated
 * @param membership each cell's place in {@code regions}, counted from 1; 0 for none
 * @param guess where the iteration starts; NaN stands for no guess at that cell
 */
public record Problem(
    Grid grid,
    List<Field> k,
    Field c,
    Field f,
    Field fixed,
    Map<Face, Side> sides,
    List<Region> regions,
    Field membership,
    Optional<Field> guess) {
  public Problem {
    k = List.copyOf(k);
    sides = Map.copyOf(sides);
    regions = List.copyOf(regions);
    if (k.size() != 1 && k.size() != grid.dimensions()) {
      throw new BadInputException(
          "k has %d entries; give one, or one for each of the %d axes"
              .formatted(k.size(), grid.dimensions()));
    }
    for (var entry : sides.entrySet()) {
      Face face = entry.getKey();
      if (face.axis() >= grid.dimensions()) {
        throw new BadInputException("a 2-D grid has no side " + face.key());
      }
      Face opposite = Face.of(face.axis(), !face.upper());
      if (entry.getValue() instanceof Side.Periodic) {
        if (!(sides.get(opposite) instanceof Side.Periodic)) {
          throw new BadInputException(
              face.key() + " is periodic, so " + opposite.key() + " must be too");
        }
        if (grid.axisymmetric() && face.axis() == 0) {
          throw new BadInputException("the radius of an axisymmetric grid cannot be periodic");
        }
      }
    }
  }

  public Side side(Face face) {
    return sides.getOrDefault(face, new Side.Insulated());
  }
}
