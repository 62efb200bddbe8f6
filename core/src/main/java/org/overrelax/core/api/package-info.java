/** The way in for Java programs: arrays in, an array out. */
@NullMarked
package org.overrelax.core.api;

import org.jspecify.annotations.NullMarked;
