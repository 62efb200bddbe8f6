package org.overrelax.core.assembly;

import static org.overrelax.core.assembly.Patches.ANCHORED;
import static org.overrelax.core.assembly.Patches.FED;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.LongStream;
import org.overrelax.core.level.Context;
import org.overrelax.core.level.Forest;
import org.overrelax.core.level.IntList;
import org.overrelax.core.level.Parcel;
import org.overrelax.core.level.Team;
import org.overrelax.core.level.Window;

/**
 * The connected regions of the whole grid, as far as they touch this part's planes. A region is
 * named by its first cell, so its name does not depend on the cuts.
 */
final class Components {
  private final Window window;
  private final Patches[] planes;
  private final int[] starts;
  private final Forest forest = new Forest();

  /** For each patch, those of its region. */
  private final int[] flags;

  private final long[] names;

  /** Takes a round. */
  Components(InputPlanes inputs, Context context) {
    window = inputs.window;
    planes = new Patches[window.to() - window.from()];
    context
        .workers()
        .split(window.from(), window.to(), 32, (from, to, _) -> find(inputs, from, to));
    starts = new int[planes.length + 1];
    for (int i = 0; i < planes.length; i++) {
      starts[i + 1] = Math.addExact(starts[i], planes[i].count());
    }
    flags = new int[starts[planes.length]];
    names = new long[flags.length];
    joinOwnPlanes(inputs.geometry.shape.cellsPerPlane());
    joinAcrossCuts(context.team());
    for (int patch = 0; patch < flags.length; patch++) {
      flags[patch] = flags[forest.root(patch)];
      names[patch] = names[forest.root(patch)];
    }
  }

  private void find(InputPlanes inputs, int from, int to) {
    var finder = new Patches.Finder(inputs);
    if (window.holds(from - 1)) {
      finder.find(from - 1);
    }
    for (int plane = from; plane < to; plane++) {
      planes[plane - window.from()] = finder.find(plane);
    }
  }

  private void joinOwnPlanes(long cellsPerPlane) {
    for (int i = 0; i < planes.length; i++) {
      for (int patch = 0; patch < planes[i].count(); patch++) {
        names[forest.add()] = (window.from() + i) * cellsPerPlane + planes[i].firstCells[patch];
      }
      int[] links = planes[i].links;
      for (int link = 0; i > 0 && link < links.length; link += 2) {
        forest.unite(starts[i - 1] + links[link], starts[i] + links[link + 1]);
      }
    }
    for (int i = 0; i < planes.length; i++) {
      for (int patch = 0; patch < planes[i].count(); patch++) {
        flags[forest.root(starts[i] + patch)] |= planes[i].flags[patch];
      }
    }
  }

  /** Every part tells which of its regions touch which patches of the plane below each cut. */
  private void joinAcrossCuts(Team team) {
    var note = LongStream.builder();
    var touching = new IntList();
    if (planes.length > 0) {
      int last = planes.length - 1;
      for (int patch = 0; patch < planes[last].count(); patch++) {
        touching.add(forest.root(starts[last] + patch));
        mention(note, window.to() - 1, patch, touching.get(touching.size() - 1));
      }
      int[] links = planes[0].links;
      for (int link = 0; link < links.length; link += 2) {
        touching.add(forest.root(links[link + 1]));
        mention(
            note, window.wrap(window.from() - 1), links[link], touching.get(touching.size() - 1));
      }
    }
    var seams = new Seams();
    team.broadcast(
        Parcel.of(MemorySegment.ofArray(note.build().toArray())),
        bytes -> seams.add(new Parcel(bytes).longs()));
    for (int i = 0; i < touching.size(); i++) {
      int root = touching.get(i);
      int whole = seams.find(names[root]);
      flags[root] = seams.flags.get(whole);
      names[root] = seams.names.get(whole);
    }
  }

  private void mention(LongStream.Builder note, int plane, int patch, int root) {
    note.add(~((long) plane << 32 | patch)).add(names[root]).add(flags[root]);
  }

  /** The regions of all the parts, joined through the patches at the cuts. */
  private static final class Seams {
    final HashMap<Long, Integer> indices = new HashMap<>();
    final Forest forest = new Forest();
    final IntList flags = new IntList();
    final List<Long> names = new ArrayList<>();

    void add(long[] note) {
      for (int i = 0; i < note.length; i += 3) {
        int patch = find(note[i]);
        int region = find(note[i + 1]);
        forest.unite(patch, region);
        int root = forest.root(patch);
        flags.set(root, flags.get(patch) | flags.get(region) | (int) note[i + 2]);
        names.set(root, Math.min(names.get(patch), names.get(region)));
      }
    }

    /** Takes a region's name, or a patch's negative key. */
    int find(long key) {
      Integer index = indices.putIfAbsent(key, forest.size());
      if (index != null) {
        return forest.root(index);
      }
      flags.add(0);
      names.add(key < 0 ? Long.MAX_VALUE : key);
      return forest.add();
    }
  }

  Patches patches(int plane) {
    return planes[plane - window.from()];
  }

  long name(int plane, int patch) {
    return names[starts[plane - window.from()] + patch];
  }

  private int flags(int plane, int patch) {
    return flags[starts[plane - window.from()] + patch];
  }

  /** Nothing anchors it and nothing feeds it. */
  boolean isUndetermined(int plane, int patch) {
    return (flags(plane, patch) & (ANCHORED | FED)) == 0;
  }

  /** It has sources but no anchor, so only its differences are determined. */
  boolean isFloating(int plane, int patch) {
    return (flags(plane, patch) & (ANCHORED | FED)) == FED;
  }

  /** The side that anchors a region which nothing feeds, if just one does; otherwise -1. */
  int onlySide(int plane, int patch) {
    int sides = flags(plane, patch) / Patches.SIDE;
    boolean alone = Integer.bitCount(sides) == 1 && (flags(plane, patch) & FED) == 0;
    return alone ? Integer.numberOfTrailingZeros(sides) : -1;
  }

  boolean isSpanning(int plane, int patch) {
    int sides = flags(plane, patch) / Patches.SIDE;
    return (sides & sides >> 1 & 0b010101) != 0;
  }
}
