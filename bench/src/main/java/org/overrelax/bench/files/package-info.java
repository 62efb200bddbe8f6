/** Times reading and writing against solving. */
@NullMarked
package org.overrelax.bench.files;

import org.jspecify.annotations.NullMarked;
