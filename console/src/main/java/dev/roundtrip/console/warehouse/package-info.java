/** The page of the people who pack, dispatch and receive. */
@NullMarked
package dev.roundtrip.console.warehouse;

import org.jspecify.annotations.NullMarked;
