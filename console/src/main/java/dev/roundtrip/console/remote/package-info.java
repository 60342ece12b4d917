/** The services' HTTP interfaces, as far as the pages use them. */
@NullMarked
package dev.roundtrip.console.remote;

import org.jspecify.annotations.NullMarked;
