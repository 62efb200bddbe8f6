package org.overrelax.core.level;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import org.overrelax.core.level.Cargo.Request;

/**
 * Queues a level's stages, and runs as many for each round as the overlap is deep. An early stage
 * also runs on the planes of the overlap that later ones will read, and computes there exactly what
 * their owner does. So the depth changes the number of rounds, and never the bits.
 */
public final class Pipeline {
  private final Window window;
  private final Team team;
  private final Wavefront wavefront;
  private final List<Stage> queue = new ArrayList<>();

  public Pipeline(Level level) {
    window = level.window;
    team = level.context.team();
    wavefront = new Wavefront(level);
  }

  public Pipeline then(Stage stage) {
    queue.add(stage);
    return this;
  }

  public Pipeline then(List<Stage> stages) {
    queue.addAll(stages);
    return this;
  }

  /** Runs all that is queued. */
  public void flush() {
    boolean closed = !window.periodic() && (team.isAlone() || !window.isShared());
    for (int first = 0; first < queue.size(); ) {
      int end = first + 1;
      int radii = queue.get(first).radius();
      while (end < queue.size() && (closed || radii + queue.get(end).radius() <= window.depth())) {
        radii += queue.get(end++).radius();
      }
      Stage[] stages = queue.subList(first, end).toArray(new Stage[0]);
      int[] reaches = new int[stages.length];
      run(stages, reaches, closed ? List.of() : plan(stages, reaches));
      first = end;
    }
    queue.clear();
  }

  /** Fetches some planes, and in the same round the overlaps that the next stages will lack. */
  public void fetch(Request request, List<Stage> next) {
    var requests = new ArrayList<>(List.of(request));
    if (next.stream().mapToInt(Stage::radius).sum() <= window.depth()) {
      requests.addAll(lacking(next.toArray(new Stage[0]), new int[next.size()]));
    }
    team.fetch(requests, () -> {});
  }

  private static List<Request> plan(Stage[] stages, int[] reaches) {
    List<Request> requests = lacking(stages, reaches);
    for (int s = 0; s < stages.length; s++) {
      Values target = stages[s].target();
      if (target != null) {
        target.fresh = reaches[s];
      }
    }
    return requests;
  }

  /** Works back from the last stage to how far each must reach, and what is lacking for that. */
  private static List<Request> lacking(Stage[] stages, int[] reaches) {
    var needs = new LinkedHashMap<Values, Integer>();
    for (int s = stages.length - 1; s >= 0; s--) {
      Values target = stages[s].target();
      Integer wanted = target == null ? null : needs.remove(target);
      reaches[s] = wanted == null ? 0 : wanted;
      for (Stage.Read read : stages[s].reads()) {
        needs.merge(read.values(), read.need().applyAsInt(reaches[s]), Math::max);
      }
    }
    var requests = new ArrayList<Request>();
    needs.forEach((values, need) -> {
      if (need > values.fresh) {
        requests.add(new Request(values, values.window, need, values.fresh));
        values.fresh = need;
      }
    });
    return requests;
  }

  private void run(Stage[] stages, int[] reaches, List<Request> requests) {
    int[] firsts = new int[stages.length];
    int[] ends = new int[stages.length];
    for (int s = 0; s < stages.length; s++) {
      firsts[s] = window.first(reaches[s]);
      ends[s] = window.end(reaches[s]);
    }
    if (requests.isEmpty()) {
      wavefront.run(stages, firsts, ends);
      return;
    }
    int[] lags = Wavefront.lags(stages);
    int margin = Math.max(1, stages[0].radius());
    if (team.isAlone() || window.to() - window.from() < 3 * (lags[lags.length - 1] + margin + 2)) {
      team.fetch(requests, () -> {});
      wavefront.run(stages, firsts, ends);
      return;
    }
    // The interior needs nothing from the overlap, so it is computed while that travels.
    int[] lows = firsts.clone();
    int[] highs = ends.clone();
    if (window.first() < window.from()) {
      Arrays.setAll(lows, s -> window.from() + margin + lags[s]);
    }
    if (window.end() > window.to()) {
      Arrays.setAll(highs, s -> window.to() - margin - lags[s]);
    }
    team.fetch(requests, () -> wavefront.run(stages, lows, highs));
    wavefront.runBoth(stages, firsts, lows, highs, ends);
  }
}
