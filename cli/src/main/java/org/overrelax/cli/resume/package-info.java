/** Lets a solve with no coordinator go on from where it was interrupted. */
@NullMarked
package org.overrelax.cli.resume;

import org.jspecify.annotations.NullMarked;
