/** What both ends of the wire share: tokens, connections, overlap files and bulk transfers. */
@NullMarked
package org.overrelax.proto;

import org.jspecify.annotations.NullMarked;
