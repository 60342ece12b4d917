/** The part of EasyPost's API that buys and voids labels, on the sandbox's carrier. */
@NullMarked
package dev.roundtrip.sandbox.easypost;

import org.jspecify.annotations.NullMarked;
