/** The coordinator. */
@NullMarked
package org.overrelax.server;

import org.jspecify.annotations.NullMarked;
