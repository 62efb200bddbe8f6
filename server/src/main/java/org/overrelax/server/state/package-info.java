/** The coordinator's folder. Every change to it is atomic, so a kill at any instant is safe. */
@NullMarked
package org.overrelax.server.state;

import org.jspecify.annotations.NullMarked;
