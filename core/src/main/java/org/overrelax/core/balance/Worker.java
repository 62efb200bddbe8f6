package org.overrelax.core.balance;

import org.overrelax.core.exchange.Link;

/**
 * A solver or a rank, as far as dealing goes.
 *
 * @param speed cell updates a second under plain SOR
 * @param memory the bytes free for its slab
 * @param link what a round with the others costs it
 */
public record Worker(double speed, long memory, Link link) {}
