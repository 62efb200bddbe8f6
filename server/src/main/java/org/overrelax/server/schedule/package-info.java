/** Membership and the job queue: a state machine on one thread, off the path of the rounds. */
@NullMarked
package org.overrelax.server.schedule;

import org.jspecify.annotations.NullMarked;
