/** The problem file. */
@NullMarked
package org.overrelax.core.toml;

import org.jspecify.annotations.NullMarked;
