package org.overrelax.core.level;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.overrelax.core.exchange.Exchange;
import org.overrelax.core.exchange.Pieces;
import org.overrelax.core.exchange.Pieces.Piece;
import org.overrelax.core.exchange.Slabs;
import org.overrelax.core.exchange.Tally;
import org.overrelax.core.kernel.Memory;
import org.overrelax.core.kernel.Native;
import org.overrelax.core.level.Cargo.Request;

/** Rounds as the methods see them: fetch these planes from their owners, combine these numbers. */
public final class Team implements AutoCloseable {
  /** Bytes a second. On a faster link, sending zeros takes less time than finding them. */
  private static final double SLOW_LINK = 300e6;

  private final Exchange exchange;
  private final Slabs slabs;
  private final int self;
  private final Memory memory = new Memory();
  private final Squeezer squeezer = new Squeezer();
  private MemorySegment outbox = MemorySegment.NULL;
  private long lastRoundEnded = System.nanoTime();
  private int thinnest;
  private double waited;
  private double idle;

  public Team(Exchange exchange) {
    this.exchange = exchange;
    slabs = exchange.slabs();
    self = exchange.self();
  }

  public boolean isAlone() {
    return slabs.parts() == 1;
  }

  /** Promises that no slab is thinner, even among a cluster's ranks, which others cannot see. */
  public void assumeSlabsOfAtLeast(int planes) {
    thinnest = planes;
  }

  public Window window(Shape shape, int shift, int depth) {
    return Window.ofSlab(shape, shift, slabs.from(self), slabs.to(self), depth);
  }

  public Tally combine(Tally mine) {
    return round(List.of(), mine, () -> {});
  }

  /** Fetches planes, and runs {@code meanwhile} while they travel. */
  public void fetch(List<Request> requests, Runnable meanwhile) {
    if (!isAlone() && requests.stream().anyMatch(request -> request.window().isShared())) {
      round(requests, Tally.EMPTY, meanwhile);
    } else {
      requests.forEach(Team::copyOwnPlanes);
      meanwhile.run();
    }
  }

  /** Hands the note of every part that has a slab, this one's included, to each such part. */
  public void broadcast(MemorySegment note, Consumer<MemorySegment> reader) {
    int first = slabs.from(self);
    var notes =
        new Cargo() {
          @Override
          public MemorySegment bytes(int plane) {
            return plane == first ? note : MemorySegment.NULL;
          }

          @Override
          public void accept(int plane, MemorySegment bytes) {
            if (bytes.byteSize() > 0) {
              reader.accept(bytes);
            }
          }
        };
    notes.accept(first, note);
    Window all = window(new Shape(1, 1, slabs.planes(), 0), 0, 0).everything();
    fetch(List.of(new Request(notes, all, all.depth())), () -> {});
  }

  public Tally round(List<Request> requests, Tally mine, Runnable meanwhile) {
    long started = System.nanoTime();
    double busy = (started - lastRoundEnded) * 1e-9;
    var pieces = new ArrayList<Piece>();
    var senders = new HashSet<Integer>();
    for (int channel = 0; channel < requests.size(); channel++) {
      Request request = requests.get(channel);
      copyOwnPlanes(request);
      if (request.window().isShared() && !request.window().vacant() && !isAlone()) {
        offer(request, channel, pieces);
        findSenders(request, senders);
      }
    }
    if (exchange.link().bandwidth() < SLOW_LINK) {
      squeezer.squeeze(pieces);
    }
    Exchange.Round round = exchange.start(pack(pieces), senders, mine.and(busy));
    long sent = System.nanoTime();
    meanwhile.run();
    long resumed = System.nanoTime();
    Exchange.Arrivals arrivals = round.finish();
    for (MemorySegment payload : arrivals.payloads().values()) {
      for (Piece arrived : Pieces.split(payload)) {
        Piece piece = squeezer.expand(arrived);
        deliver(requests.get(piece.channel()), piece.plane(), piece.body());
      }
    }
    lastRoundEnded = System.nanoTime();
    double wait = (sent - started + lastRoundEnded - resumed) * 1e-9;
    waited += wait;
    idle += Math.clamp(arrivals.total().lastMaximum() - busy, 0, wait);
    return arrivals.total();
  }

  /** The seconds spent in rounds since {@link #restartClocks}. */
  public double waited() {
    return waited;
  }

  /** The share of those that went on waiting for a part that had more to compute. */
  public double idle() {
    return idle;
  }

  public void restartClocks() {
    waited = 0;
    idle = 0;
  }

  /** A periodic overlap may hold copies of the part's own planes. */
  private static void copyOwnPlanes(Request request) {
    Window window = request.window();
    if (window.periodic()) {
      for (int plane = window.first(request.reach());
          plane < window.end(request.reach());
          plane++) {
        int source = window.wrap(plane);
        if (source != plane && source >= window.from() && source < window.to()) {
          request.cargo().accept(plane, request.cargo().bytes(source));
        }
      }
    }
  }

  private void offer(Request request, int channel, List<Piece> pieces) {
    Window window = request.window();
    int reach = request.reach();
    for (int plane = window.from(); plane < window.to(); plane++) {
      if (!isLacked(request, plane)) {
        continue;
      }
      MemorySegment body = request.cargo().bytes(plane);
      int turns = window.periodic() ? reach / window.planes() + 1 : 0;
      for (int turn = -turns; turn <= turns; turn++) {
        long image = plane + (long) turn * window.planes();
        long first = Math.max(0, (image - reach) << window.shift());
        long last = Math.min(slabs.planes() - 1, (image + reach) << window.shift());
        if (first <= last) {
          pieces.add(new Piece((int) first, (int) last, channel, plane, body));
        }
      }
    }
  }

  /** Beyond a thin neighbour lie parts that may lack even the planes nearest to a cut. */
  private boolean isLacked(Request request, int plane) {
    Window window = request.window();
    int held = thinnest >> window.shift() > request.reach() ? request.held() : 0;
    int below = plane - window.from();
    int above = window.to() - 1 - plane;
    return (below >= held && below < request.reach())
        || (above >= held && above <= request.reach());
  }

  private void findSenders(Request request, Set<Integer> senders) {
    Window window = request.window();
    int first = window.first(request.reach());
    int end = window.end(request.reach());
    for (int part = 0; part < slabs.parts(); part++) {
      int from = Math.ceilDiv(slabs.from(part), 1 << window.shift());
      int size = Math.ceilDiv(slabs.to(part), 1 << window.shift()) - from;
      int ahead = window.wrap(from - first);
      if (part != self && size > 0 && (ahead < end - first || ahead + size > window.planes())) {
        senders.add(part);
      }
    }
  }

  private Map<Integer, MemorySegment> pack(List<Piece> pieces) {
    long[] starts = new long[slabs.parts() + 1];
    for (int part = 0; part < slabs.parts(); part++) {
      starts[part + 1] = starts[part];
      for (Piece piece : pieces) {
        starts[part + 1] += part != self && piece.isWantedBy(slabs, part) ? piece.byteSize() : 0;
      }
    }
    long size = starts[slabs.parts()];
    if (size > outbox.byteSize()) {
      memory.close();
      outbox = Native.view(memory.allocate(2 * size), 2 * size);
    }
    var payloads = new HashMap<Integer, MemorySegment>();
    for (int part = 0; part < slabs.parts(); part++) {
      if (starts[part + 1] > starts[part]) {
        long at = starts[part];
        for (Piece piece : pieces) {
          at = piece.isWantedBy(slabs, part) ? piece.writeTo(outbox, at) : at;
        }
        payloads.put(part, outbox.asSlice(starts[part], at - starts[part]));
      }
    }
    return payloads;
  }

  private static void deliver(Request request, int source, MemorySegment body) {
    Window window = request.window();
    int first = window.first(request.reach());
    int end = window.end(request.reach());
    for (int plane = first + window.wrap(source - first); plane < end; plane += window.planes()) {
      if (plane < window.from() || plane >= window.to()) {
        request.cargo().accept(plane, body);
      }
    }
  }

  @Override
  public void close() {
    squeezer.close();
    memory.close();
  }
}
