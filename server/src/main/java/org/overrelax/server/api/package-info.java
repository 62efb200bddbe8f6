/** The gRPC services: thin adapters between the wire, the scheduler and the disk. */
@NullMarked
package org.overrelax.server.api;

import org.jspecify.annotations.NullMarked;
