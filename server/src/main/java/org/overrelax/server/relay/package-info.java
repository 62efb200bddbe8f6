/**
 * The path of a round: the residual array, the status matrix and the files that pass through them.
 */
@NullMarked
package org.overrelax.server.relay;

import org.jspecify.annotations.NullMarked;
