/** Native memory, threads and the vector loops that run on them. */
@NullMarked
package org.overrelax.core.kernel;

import org.jspecify.annotations.NullMarked;
