/** A problem made ready to deal out, and what comes back from solving it. */
@NullMarked
package org.overrelax.core.job;

import org.jspecify.annotations.NullMarked;
