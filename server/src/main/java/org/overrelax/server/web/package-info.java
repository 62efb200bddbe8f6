/** What the coordinator shows over HTTP: the status page and the metrics. Nothing here writes. */
@NullMarked
package org.overrelax.server.web;

import org.jspecify.annotations.NullMarked;
