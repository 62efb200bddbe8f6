/** Arrays from users' files, served a box at a time. */
@NullMarked
package org.overrelax.core.read;

import org.jspecify.annotations.NullMarked;
