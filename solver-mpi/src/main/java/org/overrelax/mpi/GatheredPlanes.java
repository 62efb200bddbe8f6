package org.overrelax.mpi;

import java.lang.foreign.MemorySegment;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.overrelax.core.job.PlaneSource;
import org.overrelax.mpi.post.Mailbox;

/** The whole cluster's plane records, as rank 0 reads them: once each, in order. */
final class GatheredPlanes implements PlaneSource, AutoCloseable {
  private final PlaneSource own;
  private final NavigableMap<Integer, RemotePlanes> byFirstPlane = new TreeMap<>();

  GatheredPlanes(Mailbox mail, Seating seating, PlaneSource own) {
    this.own = own;
    for (int part : seating.followersWithPlanes()) {
      byFirstPlane.put(
          seating.slabs().from(part),
          new RemotePlanes(mail, seating.rankOf(part), seating.slabs().to(part)));
    }
  }

  @Override
  public void read(int plane, MemorySegment into) {
    var holder = byFirstPlane.floorEntry(plane);
    (holder == null ? own : holder.getValue()).read(plane, into);
  }

  /** Lets the other ranks go on, whether or not their planes were read. */
  @Override
  public void close() {
    byFirstPlane.values().forEach(RemotePlanes::close);
  }
}
