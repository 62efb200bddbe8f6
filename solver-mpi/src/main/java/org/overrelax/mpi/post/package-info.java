/** Messages of any size between ranks, by polling, with a watch on every rank's pulse. */
@NullMarked
package org.overrelax.mpi.post;

import org.jspecify.annotations.NullMarked;
