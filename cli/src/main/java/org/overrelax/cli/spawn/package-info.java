/** Starting and stopping solvers elsewhere: over ssh, or through Slurm. */
@NullMarked
package org.overrelax.cli.spawn;

import org.jspecify.annotations.NullMarked;
