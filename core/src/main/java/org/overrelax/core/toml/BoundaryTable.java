package org.overrelax.core.toml;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.overrelax.core.problem.Face;
import org.overrelax.core.problem.Side;
import org.overrelax.core.toml.Fields.Kind;

/** The {@code [boundary]} table. A side's own entry beats its axis's, which beats the default. */
final class BoundaryTable {
  private static final String FORMS =
      "give \"insulated\", \"periodic\", { value = 1 }, { flux = 1 } or { transfer = 1, ambient = 0 }";

  private BoundaryTable() {}

  static Map<Face, Side> read(Entry table, Fields fields) {
    List<Face> faces = List.of(Face.values()).subList(0, 2 * fields.grid().dimensions());
    var keys = new ArrayList<>(faces.stream().map(Face::key).toList());
    keys.addAll(faces.stream().map(BoundaryTable::axisKey).distinct().toList());
    keys.add("default");
    table.only(keys.toArray(String[]::new));
    var sides = new EnumMap<Face, Side>(Face.class);
    for (Face face : faces) {
      Optional<Entry> entry =
          table
              .find(face.key())
              .or(() -> table.find(axisKey(face)))
              .or(() -> table.find("default"));
      entry.ifPresent(given -> sides.put(face, side(given, face, fields)));
    }
    if (fields.grid().faceMeasure(0, 0) == 0
        && table.find("x_min").isPresent()
        && !(sides.get(Face.X_MIN) instanceof Side.Insulated)) {
      throw table
          .require("x_min")
          .fault(
              "this side is the axis, and has no area; give the grid an origin beyond r = 0, or use a region");
    }
    return sides;
  }

  private static String axisKey(Face face) {
    return face.key().substring(0, 1);
  }

  private static Side side(Entry entry, Face face, Fields fields) {
    if (!entry.isTable()) {
      return switch (entry.value().toString()) {
        case "insulated" -> new Side.Insulated();
        case "periodic" -> new Side.Periodic();
        default -> throw entry.fault(FORMS);
      };
    }
    if (entry.only("value", "flux", "transfer", "ambient").entries().isEmpty()) {
      return new Side.Insulated();
    }
    Entry main = entry.oneOf("value", "flux", "transfer").orElseThrow(() -> entry.fault(FORMS));
    if (main.key().equals("transfer")) {
      return new Side.Transfer(
          fields.onFace(main, Kind.COEFFICIENT, face),
          fields.onFace(entry.require("ambient"), Kind.REQUIRED, face));
    }
    entry.only(main.key());
    return main.key().equals("value")
        ? new Side.Value(fields.onFace(main, Kind.REQUIRED, face))
        : new Side.Flux(fields.onFace(main, Kind.SOURCE, face));
  }
}
