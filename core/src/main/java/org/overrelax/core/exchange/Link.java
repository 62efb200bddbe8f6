package org.overrelax.core.exchange;

/**
 * What a round costs a part, as measured. It steers overlap depths, and so the time but not the
 * bits.
 *
 * @param latency the seconds that a round with no payload takes
 * @param bandwidth bytes a second
 */
public record Link(double latency, double bandwidth) {
  public static final Link FREE = new Link(0, Double.POSITIVE_INFINITY);

  public double seconds(double bytes) {
    return latency + bytes / bandwidth;
  }
}
