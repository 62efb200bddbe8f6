/** Times the Java API. */
@NullMarked
package org.overrelax.bench.api;

import org.jspecify.annotations.NullMarked;
