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

  /** On a faster link, sending zeros takes less time than finding them. */
  private static final double SLOW = 300e6;

  /** Whether a processor that feeds this link, or is fed by it, has time to spare. */
  public boolean isSlow() {
    return bandwidth < SLOW;
  }

  public double seconds(double bytes) {
    return latency + bytes / bandwidth;
  }
}
