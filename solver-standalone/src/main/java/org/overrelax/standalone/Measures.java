package org.overrelax.standalone;

import org.overrelax.core.exchange.Link;

/** A solver's speed and link. Passing load can only make them look worse than they are. */
record Measures(double speed, Link link) {
  /** A smaller gain than this is noise. */
  private static final double GAIN = 1.2;

  Measures best(Measures other) {
    return new Measures(
        Math.max(speed, other.speed),
        new Link(
            Math.min(link.latency(), other.link.latency()),
            Math.max(link.bandwidth(), other.link.bandwidth())));
  }

  boolean improvesOn(Measures other) {
    return speed > GAIN * other.speed
        || GAIN * link.latency() < other.link.latency()
        || link.bandwidth() > GAIN * other.link.bandwidth();
  }
}
