/** Solutions as files. */
@NullMarked
package org.overrelax.core.write;

import org.jspecify.annotations.NullMarked;
