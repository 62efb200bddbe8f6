package org.overrelax.core.multigrid;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.level.ByPlane;
import org.overrelax.core.level.Cargo;
import org.overrelax.core.level.Cargo.Request;
import org.overrelax.core.level.Context;
import org.overrelax.core.level.Level;
import org.overrelax.core.level.Packer;
import org.overrelax.core.level.Plane;
import org.overrelax.core.level.Profile;
import org.overrelax.core.level.Shape;
import org.overrelax.core.level.Window;

/**
 * The level below another. A coarse plane is made by the owner of its first fine plane.
 *
 * @param made the coarse planes that this part makes, and restricts to
 */
record Coarsening(
    Halving halving, Level level, Window made, ByPlane<Strays> strays, Profile.Totals profile) {
  /**
   * Takes a round or two, if the fine level is shared. Lines cannot pass through a split box, so
   * they serve only where none needs splitting.
   */
  static Coarsening of(Level fine, Strategy strategy, Placement placement) {
    return strategy
        .byLines(fine.shape)
        .flatMap(halving -> attempt(fine, halving, placement))
        .or(() -> attempt(fine, strategy.byPoints(fine.shape), placement))
        .orElseThrow();
  }

  private static Optional<Coarsening> attempt(Level fine, Halving halving, Placement placement) {
    Context context = fine.context;
    Shape shape = halving.coarse();
    int depth = fine.window.depth();
    Window whole = Window.whole(shape, depth, fine.window.vacant());
    boolean shared = fine.window.isShared() && !context.team().isAlone();
    Window made =
        shared ? context.team().window(shape, fine.window.shift() + halving.cut(), depth) : whole;
    Window window = shared && !placement.gathers(shape) ? made : whole;

    var operator = new ByPlane<>(window, Plane.blank(shape, context.memory()));
    var strays = new ByPlane<>(window, Strays.NONE);
    var profile = new Profile();
    var builders = context.workers().each(() -> new Galerkin(fine, halving));
    var packers = context.workers().each(() -> new Packer(shape, profile, context.memory()));
    var unfit = new AtomicBoolean();
    context
        .workers()
        .split(
            made.from(),
            made.to(),
            32,
            (from, to, worker) -> {
              for (int plane = from; plane < to && !unfit.get(); plane++) {
                Layer layer = builders.get(worker).build(plane);
                if (halving.lines() && !layer.doubtful.isEmpty()) {
                  unfit.set(true);
                }
                strays.set(plane, layer.strays());
                operator.set(plane, packers.get(worker).pack(layer.sheet, plane));
              }
            });

    Cargo planes =
        operator.cargo(Plane::toBytes, bytes -> Plane.fromBytes(bytes, context.memory()));
    Cargo transfers = strays.cargo(Strays::toBytes, Strays::fromBytes);
    Tally totals = new Tally(Tally.UNMEASURED, new double[] {unfit.get() ? 1 : 0}, profile.sums());
    if (shared) {
      Window wanted = window.isShared() ? window : made.everything();
      totals = context.team().round(requests(planes, transfers, wanted), totals, () -> {});
    }
    if (totals.maximum(0) > 0) {
      return Optional.empty();
    }
    if (!window.isShared()) {
      context.team().fetch(requests(planes, transfers, window), () -> {});
    }
    Level level = new Level(shape, window, operator, context);
    return Optional.of(new Coarsening(halving, level, made, strays, Profile.totals(totals)));
  }

  private static List<Request> requests(Cargo first, Cargo second, Window window) {
    return List.of(
        new Request(first, window, window.depth()), new Request(second, window, window.depth()));
  }

  /** Whether the parts each restrict to some planes of a level that they all hold whole. */
  boolean isGathered() {
    return made.isShared() && !level.window.isShared();
  }
}
