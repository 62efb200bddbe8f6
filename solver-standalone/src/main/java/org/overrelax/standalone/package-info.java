/** A solver's link to the coordinator, shared by workstations and clusters. */
@NullMarked
package org.overrelax.standalone;

import org.jspecify.annotations.NullMarked;
