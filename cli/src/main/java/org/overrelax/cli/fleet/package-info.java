/** An operator's side of the coordinator: submitting jobs, following them and fetching results. */
@NullMarked
package org.overrelax.cli.fleet;

import org.jspecify.annotations.NullMarked;
