/** What a finished job tells its user. */
@NullMarked
package org.overrelax.core.report;

import org.jspecify.annotations.NullMarked;
